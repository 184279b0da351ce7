//! A question's page, and how its height is shared between the text, the rows and the preview.

use askform_core::{Command, Question, Row, Slot, Text};

use super::list::List;
use super::measures::{Needs, RowLayout};
use super::painter::Painter;
use super::preview::DIVIDER;
use super::viewport::Hit;
use crate::layout::{Line, Role};
use crate::scene::{Page, Target};

const ASIDE: &str = "│ ";
/// A stacked preview keeps this many lines, its rule included, for as long as the rows have as many.
const MIN_STACKED_PREVIEW: usize = 5;
const KEPT_ROWS: usize = 256;
const MAX_EDITOR_CLAIM: usize = 8;

struct Shares {
    context: usize,
    stacked_preview: usize,
    /// The rows take at least the first and at most the second.
    rows: (usize, usize),
    compact: bool,
}

impl<'a> Painter<'a> {
    pub(crate) fn question(&mut self, index: usize, room: usize) {
        let form = self.scene.sheet.form();
        let question = &form.questions[index];
        let needs = self.viewport.needs.unwrap_or_else(|| self.measure(index, room));
        self.viewport.needs = Some(needs);
        let (end, width, gap) = (self.lines.len() + room, self.inner_width(), usize::from(self.is_roomy));

        let spare = room.saturating_sub(needs.open_rows + gap + usize::from(question.context.is_some()));
        self.prose(&[(&question.prompt, false)], spare.max(room / 3).min(room - 2).max(1), true);
        let note_limit = (end - self.lines.len() - gap) / 3;
        let note_slot = Slot::QuestionNote(index);
        let mut note = self.note(note_slot, width, note_limit);
        let last_time = self.scene.sheet.last_time(index).filter(|it| !it.is_on_options && note.len() < note_limit);
        note.splice(0..0, last_time.map(|it| self.text(&it.with_answer(self.lang), Role::Dim).clip(self.host, width)));
        let spare = (end - self.lines.len() - note.len() - gap)
            .saturating_sub(needs.compact_rows + usize::from(question.context.is_some()) + 2);
        note.splice(0..0, self.comments_in_brief(index, spare));
        let own = question.context.iter().map(|text| (text, false));
        let contexts: Vec<_> = own.chain(form.context_at(index).map(|text| (text, true))).collect();
        let context_lines = contexts
            .iter()
            .map(|&(text, is_aside)| self.block(text, width - 2 * usize::from(is_aside)).len() + 1)
            .sum::<usize>()
            .saturating_sub(1);
        let source = if self.is_roomy { form.source.as_ref() } else { None };
        let left = end - self.lines.len() - note.len() - gap - usize::from(source.is_some());
        let heads = self.column_heads(needs.layout.width).filter(|_| left > 2);
        let left = left - usize::from(heads.is_some());
        let shares = self.share(needs, left, context_lines);

        self.prose(&contexts, shares.context, false);
        self.viewport.has_folds |= form.source.is_some() || (index > 0 && form.context.is_some());
        if let Some(source) = source {
            let lines = self.lang.count("form.lines", source.lines().count());
            let label = self.with_key(&format!("{}: {lines}", self.lang.text("form.source")), Command::Read);
            self.push_inset([self.text(&label, Role::Dim)]);
        }
        self.push_inset(note);
        self.lines.extend(std::iter::repeat_n(Line::default(), gap));
        self.lines.extend(heads);
        self.rows_and_preview(question, needs, &shares);
    }

    fn measure(&mut self, index: usize, room: usize) -> Needs {
        let choices = self.scene.sheet.question(index).choices();
        let (rows_width, preview) = self.split(index, room);
        let layout = self.row_layout(index, rows_width, room);
        let count = self.scene.row_list().len();
        if count > room || self.scene.state.filter.is_some() {
            let all = count.max(choices.len() + 1);
            return Needs { layout, open_rows: all * 2, compact_rows: all, preview };
        }
        let mut heights = |layout: RowLayout| -> Vec<usize> {
            (0..count).map(|row| self.row_block(layout, row, false).len()).collect()
        };
        let (open, closed) = (heights(layout), heights(RowLayout { compact: true, ..layout }));
        let growth = open.iter().zip(&closed).map(|(open, closed)| open.saturating_sub(*closed)).max().unwrap_or(0);
        Needs { layout, open_rows: open.iter().sum(), compact_rows: closed.iter().sum::<usize>() + growth, preview }
    }

    /// The context gives way first, then the preview, then the descriptions.
    fn share(&self, needs: Needs, room: usize, context: usize) -> Shares {
        let is_beside = needs.layout.width < self.width;
        let stacked = if is_beside || needs.preview == 0 { 0 } else { needs.preview + 1 };
        let context_floor = if context <= room / 4 { context } else { usize::from(room > 3) };
        let stacked_floor =
            if room - context_floor >= 2 * MIN_STACKED_PREVIEW { stacked.min(MIN_STACKED_PREVIEW) } else { 0 };
        let most = room - context_floor - stacked_floor;
        let compact = needs.open_rows > most;
        let rows = if compact { needs.compact_rows } else { needs.open_rows };
        // A pane beside the rows scrolls, so it leaves the context a third of the room.
        let beside = if is_beside { needs.preview.min(room - context.min(room / 3)) } else { 0 };
        let rows = (rows + self.typed_lines(needs.layout)).max(beside).min(most);
        let stacked_preview =
            Some(stacked.min(room - context_floor - rows)).filter(|&lines| lines >= stacked.min(3)).unwrap_or(0);
        let context = context.min(room - rows - stacked_preview);
        Shares { context, stacked_preview, rows: (rows, room - context - stacked_preview), compact }
    }

    /// About how many lines the user's own text adds to the rows.
    fn typed_lines(&self, layout: RowLayout) -> usize {
        let sheet = self.scene.sheet;
        let lines = |text: &str| {
            (text.lines().take(MAX_EDITOR_CLAIM).count() + text.len() / layout.width).min(MAX_EDITOR_CLAIM)
        };
        let notes: usize = sheet.choice_notes(layout.question).take(layout.height).map(|(_, note)| lines(note)).sum();
        let opens_note = matches!(self.scene.state.editing, Some(Target::Slot(slot @ Slot::ChoiceNote(..))) if sheet.written(slot).is_none());
        let in_rows = [Slot::Answer, Slot::Asks].map(|slot| lines(sheet.text(slot(layout.question))).saturating_sub(1));
        notes + usize::from(opens_note) + in_rows.iter().sum::<usize>()
    }

    /// The first `height` lines of these texts, with a bar beside any that is about the whole form. If there
    /// are more, the last line says how many.
    pub(crate) fn prose(&mut self, texts: &[(&Text, bool)], height: usize, bold: bool) {
        let (host, width) = (self.host, self.inner_width());
        let (mut lines, mut total) = (Vec::new(), 0);
        for &(text, is_aside) in texts {
            if total > 0 {
                lines.push(Line::default());
                total += 1;
            }
            let bar = self.text(if is_aside { ASIDE } else { "" }, Role::Border);
            let document = self.block(text, width - bar.width());
            total += document.len();
            let shown = document.window(host, 0..height.saturating_sub(lines.len()), 0, width - bar.width());
            lines.extend(shown.into_iter().map(|line| bar.clone().join(line)));
        }
        lines.truncate(height);
        // The first paragraph of a question is the question itself.
        for line in lines.iter_mut().take_while(|line| bold && line.width() > 0) {
            line.styles_mut().for_each(|style| style.bold |= style.role == Role::Text);
        }
        self.viewport.has_folds |= total > height;
        if total > height
            && let Some(last) = lines.pop()
        {
            let more = self.lang.count("form.lines", total - height);
            let more = if width >= 50 { format!("+{more}") } else { "…".into() };
            lines.push(last.with_tail(host, self.text(&self.with_key(&more, Command::Read), Role::Dim), width));
        }
        self.push_inset(lines);
    }

    fn rows_and_preview(&mut self, question: &'a Question, needs: Needs, shares: &Shares) {
        let (scene, host) = (self.scene, self.host);
        let layout = RowLayout { height: shares.rows.1, compact: shares.compact, ..needs.layout };
        let rows = scene.row_list();
        let mut listed = self.list(&List {
            count: rows.len(),
            cursor: Some(scene.state.cursor),
            height: layout.height,
            block: &|painter, row| painter.kept_row_block(layout, row, row == scene.state.cursor),
            pinned: &|painter, row| {
                let section = painter.section_at(row)?;
                (!painter.opens_section(row)).then(|| painter.section_heading(layout, section))
            },
        });
        if listed.is_empty() {
            listed.push((None, self.pointer(true).with(host, &self.lang.count("status.matches", 0), Role::Dim)));
        }
        if self.viewport.list.overflows() || listed.len() < shares.rows.0 {
            listed.resize(
                if self.viewport.list.overflows() { layout.height } else { shares.rows.0 },
                (None, Line::default()),
            );
        }

        let text = scene.choice().and_then(|choice| question.choices()[choice].preview.as_ref());
        let is_beside = layout.width < self.width;
        let height = if is_beside { listed.len() } else { shares.stacked_preview.saturating_sub(1) };
        let mut preview = self.preview(text, self.preview_width(layout.width), height, is_beside).into_iter();
        let divider = self.text(DIVIDER, Role::Border);
        for (row, line) in listed {
            let y = self.lines.len();
            if line.width() > 0
                && let Some(row) = row.and_then(|row| rows.get(row))
            {
                if let (Row::Choice(choice), Some(_)) = (row, scene.asked_rows()) {
                    self.add_cell_hits(layout, y, choice);
                }
                self.viewport.add_hit(y, 0..layout.width, Hit::Row(Page::Question(layout.question), row));
            }
            let mut line = line.clip(host, layout.width);
            if is_beside {
                self.viewport.add_hit(y, layout.width..self.width, Hit::Preview);
                let rows = Line::with_room(self.width).join(line).pad(layout.width);
                line = rows.then(&divider).join(preview.next().unwrap_or_default());
            }
            self.lines.push(line);
        }
        if shares.stacked_preview > 0 {
            let tail = self.preview_position().map_or_else(Line::default, |line| Line::blank(1).join(line));
            let head = Line::rule(2).with(host, &format!(" {} ", self.lang.text("form.preview")), Role::Dim);
            let fill = self.inner_width().saturating_sub(head.width() + tail.width());
            let rule = head.join(Line::rule(fill)).join(tail);
            for line in
                [rule].into_iter().chain(preview).chain(std::iter::repeat(Line::default())).take(shares.stacked_preview)
            {
                self.viewport.add_hit(self.lines.len(), 0..self.width, Hit::Preview);
                self.push_inset([line]);
            }
        }
    }

    fn kept_row_block(&mut self, layout: RowLayout, row: usize, is_cursor: bool) -> Vec<Line> {
        if self.scene.state.editing.is_some() || self.viewport.rows.len() > KEPT_ROWS {
            self.viewport.forget_rows();
            return self.row_block(layout, row, is_cursor);
        }
        let had_folds = std::mem::take(&mut self.viewport.has_folds);
        let kept = self.viewport.rows.remove(&(row, is_cursor));
        let (lines, is_folded) =
            kept.unwrap_or_else(|| (self.row_block(layout, row, is_cursor), self.viewport.has_folds));
        self.viewport.has_folds = had_folds || is_folded;
        self.viewport.rows.insert((row, is_cursor), (lines.clone(), is_folded));
        lines
    }
}
