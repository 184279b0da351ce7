//! Keys in a question's document.

use askform_core::{Command, Edit, Slot};

use crate::ActiveScreen;
use crate::layout::fold;
use crate::scene::Search;
use crate::shown_lines::Shown;

/// The rows that a jump leaves above its target.
const ABOVE_TARGET: usize = 2;

impl ActiveScreen<'_> {
    /// Starts on the page's document, if it has one.
    pub(crate) fn open_document(&mut self) {
        let (sheet, question) = (&self.draft.sheet, self.scene().question());
        let Some((question, document)) = question.and_then(|it| Some((it, sheet.document(it)?))) else { return };
        if self.state.shown.question != Some(question) {
            self.state.shown = Shown::new(question, document);
            self.viewport.seen_files.clear();
        }
        // No comment is out of sight, wherever it was written.
        for (lines, _) in sheet.comments(question) {
            self.state.shown.reveal(document, *lines.end());
        }
        self.jump_to(document.first_line());
    }

    /// A folded line is reached by the row that stands for it, and a selection stays within its file.
    pub(crate) fn go_to_line(&mut self, line: usize) {
        let Some(document) = self.scene().document() else { return };
        let line = self.state.shown.step(line, 0);
        let bounds =
            self.state.anchor.filter(|&anchor| !document.is_in_one_file(&(anchor.min(line)..=anchor.max(line))));
        let line = bounds.map_or(line, |anchor| {
            document.file_at(anchor).map_or(self.state.line, |file| {
                self.state.shown.step(line.clamp(file.lines.start, file.lines.end - 1), 0)
            })
        });
        (self.state.line, self.state.is_in_document, self.state.editing) = (line, true, None);
    }

    pub(crate) fn reveal_line(&mut self, line: usize) {
        if let Some(document) = self.scene().question().and_then(|question| self.draft.sheet.document(question)) {
            self.state.shown.reveal(document, line);
        }
    }

    /// Goes to a line, and puts it near the top.
    pub(crate) fn jump_to(&mut self, line: usize) {
        self.reveal_line(line);
        self.go_to_line(line);
        let is_file =
            self.scene().document().and_then(|it| it.file_at(line)).is_some_and(|file| file.lines.start == line);
        self.viewport.list.start =
            self.state.shown.row_of(self.state.line).saturating_sub(if is_file { 0 } else { ABOVE_TARGET });
    }

    fn step_lines(&mut self, by: isize) {
        self.go_to_line(self.state.shown.step(self.state.line, by));
    }

    /// True if the command has a meaning of its own here.
    pub(crate) fn run_on_document(&mut self, command: Command) -> bool {
        let line = self.state.line;
        if self.scene().document().is_none() || self.state.editing.is_some() {
            return false;
        } else if !self.state.is_in_document {
            let returns = command == Command::Up && self.state.cursor == 0;
            if returns {
                self.jump_to(line);
            }
            return returns;
        } else if self.state.is_in_outline && self.run_on_outline(command) {
            return true;
        } else if command.is_for_documents() && !self.scene().offers(command) {
            return false;
        }
        match command {
            Command::Up => self.step_lines(-1),
            Command::Down => self.step_lines(1),
            Command::PageUp => self.step_lines(-self.viewport.list.page()),
            Command::PageDown | Command::Mark => self.step_lines(self.viewport.list.page()),
            Command::First => self.go_to_line(0),
            Command::Last => self.go_to_line(usize::MAX),
            Command::SelectLines => self.state.anchor = self.state.anchor.xor(Some(line)),
            Command::NextMark => self.seek_line(1),
            Command::PreviousMark => self.seek_line(-1),
            Command::NextFile => self.step_parts(1),
            Command::PreviousFile => self.step_parts(-1),
            Command::Outline => (self.state.is_in_outline, self.state.anchor) = (true, None),
            Command::FoldLines | Command::WholeText => self.toggle_folds(command == Command::WholeText),
            Command::SendAgain => self.send_again(),
            Command::Filter => self.state.search = Some(Search::default()),
            Command::Back if self.state.anchor.is_some() => self.state.anchor = None,
            Command::Back if self.state.search.is_some() => self.state.search = None,
            Command::Note => self.open_comment(),
            Command::Confirm if self.state.anchor.is_some() => self.open_comment(),
            Command::Confirm => self.go_to_verdict(),
            Command::QuestionNote => {
                self.move_to(self.state.cursor);
                return false;
            }
            // The options are out of sight.
            _ => return command.marks_options(),
        }
        true
    }

    /// The document follows the cursor in the list of its parts. Any other command leaves that list.
    fn run_on_outline(&mut self, command: Command) -> bool {
        let page = self.viewport.outline.page();
        match command {
            Command::Up => self.step_parts(-1),
            Command::Down => self.step_parts(1),
            Command::PageUp => self.step_parts(-page),
            Command::PageDown => self.step_parts(page),
            Command::First => self.step_parts(isize::MIN),
            Command::Last => self.step_parts(isize::MAX),
            Command::NextFile | Command::PreviousFile | Command::FoldLines => return false,
            _ => {
                self.state.is_in_outline = false;
                return matches!(command, Command::Confirm | Command::Back | Command::Outline | Command::Mark);
            }
        }
        true
    }

    fn step_parts(&mut self, by: isize) {
        let (shown, line) = (&self.state.shown, self.state.line);
        let part = match shown.part_of(line) {
            // Going back leads first to the start of this one.
            Some(part) if by == -1 && shown.outline[part].0 < line && !self.state.is_in_outline => part,
            Some(part) => part.saturating_add_signed(by),
            None => 0_usize.saturating_add_signed(by.saturating_sub(1)),
        };
        if let Some(&(start, _)) = shown.outline.get(part).or(shown.outline.last().filter(|&&(start, _)| start > line))
        {
            self.state.anchor = None;
            self.jump_to(start);
        }
    }

    pub(crate) fn toggle_folds(&mut self, is_all: bool) {
        let Some(document) = self.scene().question().and_then(|question| self.draft.sheet.document(question)) else {
            return;
        };
        let (shown, line) = (&mut self.state.shown, self.state.line);
        let above = shown.row_of(line).saturating_sub(self.viewport.list.start);
        if is_all {
            shown.toggle_all(document);
        } else {
            shown.toggle(document, line);
        }
        self.state.anchor = None;
        self.go_to_line(line);
        self.viewport.list.start = self.state.shown.row_of(line).saturating_sub(above);
    }

    fn send_again(&mut self) {
        if let Some((slot, text)) = self.scene().to_send_again() {
            self.change(&Edit::Write { slot, text });
        }
    }

    /// Whoever has written comments may well not approve, so no option is chosen until they aim at one.
    fn go_to_verdict(&mut self) {
        self.move_to(self.state.cursor);
        if self.scene().awaits_verdict() {
            self.refuse_unaimed_enter();
        }
    }

    pub(crate) fn open_comment(&mut self) {
        self.reveal_line(self.state.line);
        if let Some(slot @ Slot::Comment(_, _, last)) = self.scene().comment_slot() {
            (self.state.line, self.state.anchor) = (last, None);
            self.open_editor(slot);
        }
    }

    /// Goes to a match of the search or, with none, to a comment, a hunk, a change or a heading. 0 may stay where it is.
    pub(crate) fn seek_line(&mut self, direction: isize) {
        let (Some(question), Some(document)) = (self.scene().question(), self.scene().document()) else { return };
        let (count, shown) = (document.line_count(), &self.state.shown);
        let found: Vec<usize> = if let Some(search) = &self.state.search {
            let (text, query) = (fold(document.text()), fold(&search.query));
            let matches = (0..count).zip(text.split('\n')).filter(|(_, line)| line.contains(&query));
            // A file's header is one row, however many of its lines match.
            matches
                .map(|(line, _)| {
                    document.file_at(line).filter(|file| line < file.body).map_or(line, |file| file.lines.start)
                })
                .collect()
        } else {
            let earlier = document.round().into_iter().flat_map(|round| &round.comments).map(|comment| comment.to);
            let commented = self.draft.sheet.comments(question).map(|(lines, _)| *lines.end()).chain(earlier);
            shown.rows.iter().copied().filter(|&line| document.is_landmark(line)).chain(commented).collect()
        };
        let from = self.state.line.saturating_add_signed(direction.max(0));
        let distance =
            |&line: &usize| if direction < 0 { from + count - 1 - line } else { line + count - from } % count;
        self.viewport.found = found.into_iter().min_by_key(distance);
        if let Some(line) = self.viewport.found {
            self.jump_to(line);
        }
    }
}
