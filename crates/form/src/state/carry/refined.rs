//! Takes the answers of rows, and comments on lines, along to where they are now.

use crate::base::shorten;
use crate::state::answers::{Marks, OPEN_CELL, Standing};
use crate::state::changes::{Changes, MarksChange, TextChange};
use crate::state::grid::letter;
use crate::state::place::Slot;
use crate::state::sheet::Sheet;

const QUOTED_LENGTH: usize = 80;

impl Sheet {
    /// `rows` says where each old row is now.
    pub(super) fn carried_rows(
        &self,
        old: &Self,
        (from, to): (usize, usize),
        rows: &[Option<usize>],
    ) -> Option<MarksChange> {
        let (was, now) = (old.grid(from)?, self.grid(to)?);
        let mut cells = vec![OPEN_CELL; now.suggested.len()];
        for (row, &place) in rows.iter().enumerate() {
            let option = old
                .cell(from, row)
                .and_then(|option| now.options.iter().position(|it| it.label == was.options[option].label));
            if let Some((place, option)) = place.zip(option) {
                cells[place] =
                    if old.is_cell_accepted(from, row) { letter(option).to_ascii_uppercase() } else { letter(option) };
            }
        }
        let has_any = cells.iter().any(|&cell| cell != OPEN_CELL);
        has_any.then(|| MarksChange::new(to, &Marks { standing: Standing::Carried, cells, ..Marks::default() }))
    }

    /// A comment whose lines are gone, or cannot be told from others, joins the notes with its quotation.
    pub(super) fn carry_comments(
        &self,
        old: &Self,
        (from, to): (usize, usize),
        changes: &mut Changes,
        notes: &mut Vec<String>,
    ) {
        let Some(was) = old.paper(from) else { return };
        let is_same = self.paper(to).is_some_and(|now| now.text() == was.text());
        for (lines, text) in old.comments(from) {
            let (quote, length) = (was.lines(lines.clone()), lines.end() - lines.start());
            match if is_same { Some(*lines.start()) } else { self.paper(to).and_then(|now| now.locate(quote)) } {
                Some(line) => changes.texts.push(TextChange::whole(Slot::Comment(to, line, line + length), text)),
                None => notes.push(format!("“{}”: {text}", shorten(quote, QUOTED_LENGTH))),
            }
        }
    }
}
