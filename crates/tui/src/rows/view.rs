//! The columns of a question with rows.

use askform_core::shorten;

use crate::layout::{Line, Role, measure};
use crate::scene::Page;
use crate::view::Hit;
use crate::view::measures::RowLayout;
use crate::view::painter::Painter;

const NAME_LENGTH: usize = 12;
const BARE_COLUMN: usize = 3;

impl Painter<'_> {
    /// Each option's columns: enough for its name, or else for its digit. None fit in a very narrow pane.
    pub(crate) fn columns(&self, width: usize) -> Vec<usize> {
        let Some(asked) = self.scene.asked_rows() else { return Vec::new() };
        let named =
            asked.options.iter().map(|option| measure(self.host, &shorten(&option.label, NAME_LENGTH)) + 4).collect();
        let fits = |columns: &Vec<usize>| columns.iter().sum::<usize>() <= width / 2;
        [named, vec![BARE_COLUMN; asked.options.len()]].into_iter().find(fits).unwrap_or_default()
    }

    /// The options' names over their columns, or in a row of their own where those are too narrow.
    pub(crate) fn column_heads(&self, width: usize) -> Option<Line> {
        let (asked, columns) = (self.scene.asked_rows()?, self.columns(width));
        let is_named = columns.iter().any(|&column| column > BARE_COLUMN);
        let heads = asked.options.iter().zip(1..).fold(Line::default(), |line, (option, number)| {
            let line = line.with(self.host, &if number <= 9 { format!("{number} ") } else { "  ".into() }, Role::Dim);
            line.with(self.host, &format!("{}  ", shorten(&option.label, NAME_LENGTH)), Role::Muted)
        });
        Some(if is_named { Line::default().with_tail(self.host, heads, width) } else { Line::blank(3).join(heads) })
    }

    /// A row's answer, in its column or by name.
    pub(crate) fn cells(&self, layout: RowLayout, row: usize) -> Line {
        let Some(asked) = self.scene.asked_rows() else { return Line::default() };
        let (answer, columns) = (self.scene.sheet.cell(layout.question, row), self.columns(layout.width));
        let mark = |option: usize| match option {
            _ if answer == Some(option) => self.text("●", Role::Success),
            _ if asked.suggested[row] == Some(option) => {
                self.text("★", if answer.is_some() { Role::Dim } else { Role::Warning })
            }
            _ => self.text("·", Role::Dim),
        };
        if columns.is_empty() {
            let named = answer.or(asked.suggested[row]).map(|option| {
                mark(option).with(
                    self.host,
                    &format!(" {}", shorten(&asked.options[option].label, NAME_LENGTH)),
                    Role::Muted,
                )
            });
            return named.unwrap_or_default().pad(NAME_LENGTH + 3).clip(self.host, layout.width / 3);
        }
        let cell = |(option, &width): (usize, &usize)| Line::blank((width - 1) / 2).join(mark(option)).pad(width);
        columns.iter().enumerate().map(cell).fold(Line::default(), Line::join)
    }

    pub(crate) fn add_cell_hits(&mut self, layout: RowLayout, y: usize, row: usize) {
        let columns = self.columns(layout.width);
        let mut x = layout.width - columns.iter().sum::<usize>();
        for (option, width) in columns.into_iter().enumerate() {
            self.viewport.add_hit(y, x..x + width, Hit::Cell(Page::Question(layout.question), row, option));
            x += width;
        }
    }
}
