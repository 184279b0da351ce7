//! The full-size reader and the key guide.

use askform_core::{CANCEL, Command, Slot, Syntax, Text, pretty, shorten};

use super::painter::Painter;
use crate::layout::{Line, Role, Style, TextBlock, fold, hang, measure, recap_lines, wrap_plain};

const GUIDE_COLUMN: usize = 56;
/// The answers share this many lines. The reader of a question has all of its own.
const REVIEW_LINES: usize = 2000;

impl Painter<'_> {
    pub(crate) fn reader(&mut self, room: usize) {
        self.pager(room, |painter| {
            let parts = painter
                .scene
                .question()
                .map_or_else(|| painter.review_parts(), |question| painter.question_parts(question));
            let blank = || TextBlock::of_lines(vec![Line::default()]);
            parts.into_iter().flat_map(|part| [blank(), part]).skip(1).collect()
        });
    }

    pub(crate) fn guide(&mut self, room: usize) {
        self.pager(room, |painter| vec![TextBlock::of_lines(painter.guide_lines())]);
    }

    fn pager(&mut self, room: usize, lay_out: impl FnOnce(&Self) -> Vec<TextBlock>) {
        let (mut parts, widest) = self.viewport.paged.take().unwrap_or_else(|| {
            let parts = lay_out(self);
            let widest = parts.iter().map(TextBlock::width).max().unwrap_or(0);
            (parts, widest)
        });
        let width = self.inner_width();
        let query =
            self.scene.state.search.as_ref().map(|search| fold(&search.query)).filter(|query| !query.is_empty());
        if let Some(direction) = self.viewport.seek.take() {
            self.seek(&parts, query.as_deref(), direction, room);
        }
        let pan = self.viewport.pan.fit(widest, width).start;
        let rows = self.viewport.pager.fit(parts.iter().map(TextBlock::len).sum(), room);
        let mut first = 0;
        for part in &mut parts {
            let lines =
                part.window(self.host, rows.start.saturating_sub(first)..rows.end.saturating_sub(first), pan, width);
            let host = self.host;
            self.push_inset(lines.into_iter().map(|line| line.marked(host, query.as_deref())));
            first += part.len();
        }
        self.viewport.paged = Some((parts, widest));
    }

    /// Goes to a match or, in a pager that has just opened, to the point of its preview.
    fn seek(&mut self, parts: &[TextBlock], query: Option<&str>, direction: isize, room: usize) {
        let (mut lines, mut first) = (Vec::new(), 0);
        for part in parts {
            let found = query.map_or_else(|| part.point().into_iter().collect(), |query| part.find(query));
            lines.extend(found.into_iter().map(|line| first + line));
            first += part.len();
        }
        let viewport = &mut *self.viewport;
        let from = viewport.found.unwrap_or(viewport.pager.start);
        let line = match direction {
            -1 => lines.iter().rfind(|&&line| line < from).or(lines.last()),
            _ => lines.iter().find(|&&line| line >= from + direction.unsigned_abs()).or(lines.first()),
        };
        viewport.found = line.copied().filter(|_| query.is_some());
        if let Some(&line) = line.filter(|_| query.is_some() || self.scene.state.search.is_none()) {
            viewport.pager.reveal(line, room);
        }
    }

    fn plain_part(&self, text: &str, style: impl Into<Style>) -> TextBlock {
        TextBlock::plain(self.host, text, style.into(), self.inner_width())
    }

    fn rule_part(&self, name: &str) -> TextBlock {
        let head = Line::rule(2)
            .with(self.host, &format!(" {} ", shorten(name, self.width)), Role::Dim)
            .clip(self.host, self.inner_width());
        let fill = self.inner_width() - head.width();
        TextBlock::of_lines(vec![head.join(Line::rule(fill))])
    }

    /// The question, then all about the cursor's row, then the context from the nearest to the widest.
    fn question_parts(&self, index: usize) -> Vec<TextBlock> {
        let sheet = self.scene.sheet;
        let (form, question) = (sheet.form(), sheet.question(index));
        let prose = |text: &Text| TextBlock::new(self.host, text, form.flow.markdown, self.inner_width());
        let typed = |slot: Slot, name: &str| {
            sheet.written(slot).map(|text| self.plain_part(&format!("{}: {text}", self.lang.text(name)), Role::Warning))
        };
        let mut parts = vec![prose(&question.prompt)];
        parts.extend(sheet.last_time(index).map(|it| self.plain_part(&it.with_answer(self.lang), Role::Dim)));
        parts.extend(question.document.as_ref().map(|document| match document.syntax {
            Syntax::Code(_) => self.plain_part(document.text(), Role::Text),
            Syntax::Markdown | Syntax::Diff => prose(&Text::new(document.text())),
        }));
        parts.extend(
            sheet
                .comment_notes(index)
                .take(REVIEW_LINES)
                .map(|note| self.plain_part(&note.text(self.lang), Role::Warning)),
        );
        if let Some(row) = self.scene.choice().filter(|_| !self.scene.state.is_in_document) {
            let choice = &question.choices()[row];
            let value = if form.flow.show_values { format!("{}  ", choice.value) } else { String::new() };
            let tag = choice.tag.as_ref().map(|tag| format!(" [{tag}]")).unwrap_or_default();
            parts.push(self.plain_part(&format!("❯ {value}{}{tag}", choice.label), Role::Accent.bold()));
            parts.extend(choice.description.as_ref().map(|text| self.plain_part(text, Role::Muted)));
            parts.extend(typed(Slot::ChoiceNote(index, row), "row.note"));
            parts.extend(choice.preview.as_ref().map(prose));
            if let Some(section) = question.section_of(row) {
                parts.extend(
                    section
                        .context
                        .iter()
                        .flat_map(|text| [self.rule_part(&section.heading), self.plain_part(text, Role::Text)]),
                );
            }
        }
        parts.extend(typed(Slot::Answer(index), if question.traits().is_typed { "row.answer" } else { "row.other" }));
        parts.extend(typed(Slot::QuestionNote(index), "row.note"));
        parts.extend(typed(Slot::Asks(index), "row.asks"));
        let contexts: Vec<&Text> = question.context.iter().chain(&form.context).collect();
        if !contexts.is_empty() {
            parts.push(self.rule_part(self.lang.text("form.context")));
        }
        parts.extend(contexts.into_iter().map(prose));
        parts.extend(
            form.source.iter().flat_map(|source| [self.rule_part(self.lang.text("form.source")), prose(source)]),
        );
        parts
    }

    fn review_parts(&self) -> Vec<TextBlock> {
        let sheet = self.scene.sheet;
        let lines_each = REVIEW_LINES / sheet.form().questions.len();
        let recap =
            |question: usize| recap_lines(&sheet.recap(question), self.host, self.lang, self.inner_width(), lines_each);
        let additional = sheet.written(Slot::Additional).map(|text| self.plain_part(text, Role::Text));
        sheet.shown().map(|question| TextBlock::of_lines(recap(question))).chain(additional).collect()
    }

    /// The keys that work on this page, in two columns where there is room.
    fn guide_lines(&self) -> Vec<Line> {
        let scene = self.scene;
        let entries = |in_editor: bool| {
            let offered = Command::ALL.iter().filter(move |command| {
                command.in_editor() == in_editor
                    && scene.offers(**command)
                    && (!scene.state.is_in_document || command.is_for_reading())
            });
            let keys = |command: Command| scene.state.keymap.keys(command).map(pretty).collect::<Vec<_>>().join(" ");
            offered.map(move |&command| (keys(command), command.help(self.lang))).filter(|(keys, _)| !keys.is_empty())
        };
        let numbers = scene.offers(Command::Filter).then(|| ("1-9".to_owned(), self.lang.text("key.number")));
        let on_rows: Vec<_> =
            entries(false).chain(numbers).chain([(CANCEL.to_owned(), self.lang.text("key.cancel"))]).collect();
        let mut lines = self.guide_table(&on_rows);
        if scene.state.is_in_document {
            return lines;
        }
        lines.extend([Line::default(), self.text(self.lang.text("form.whileTyping"), Role::Heading.bold())]);
        lines.extend(self.guide_table(&entries(true).collect::<Vec<_>>()));
        lines
    }

    fn guide_table(&self, entries: &[(String, &str)]) -> Vec<Line> {
        let columns = (self.inner_width() / GUIDE_COLUMN).clamp(1, 2);
        let width = self.inner_width() / columns;
        let keys_width = entries.iter().map(|(keys, _)| measure(self.host, keys) + 2).max().unwrap_or(0).min(width / 2);
        let entry = |(keys, help): &(String, &str)| {
            let keys = self.text(keys, Role::Accent).clip(self.host, keys_width - 1).pad(keys_width);
            hang(keys, wrap_plain(self.host, help, Role::Text, width - keys_width - 1, usize::MAX))
        };
        let (left, right) = entries.split_at(entries.len().div_ceil(columns));
        let mut lines: Vec<Line> = left.iter().flat_map(entry).collect();
        for (row, line) in right.iter().flat_map(entry).enumerate() {
            lines.resize(lines.len().max(row + 1), Line::default());
            lines[row] = std::mem::take(&mut lines[row]).pad(width).join(line);
        }
        lines
    }
}
