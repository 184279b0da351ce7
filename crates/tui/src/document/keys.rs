//! Keys in a question's document.

use askform_core::{Command, Slot};

use crate::ActiveScreen;
use crate::layout::fold;
use crate::scene::Search;

impl ActiveScreen<'_> {
    pub(crate) fn go_to_line(&mut self, line: usize) {
        let Some(last) = self.scene().document().map(|document| document.line_count() - 1) else { return };
        (self.state.line, self.state.is_in_document, self.state.editing) = (line.min(last), true, None);
    }

    /// True if the command has a meaning of its own here.
    pub(crate) fn run_on_document(&mut self, command: Command) -> bool {
        let line = self.state.line;
        if self.scene().document().is_none() || self.state.editing.is_some() {
            return false;
        } else if !self.state.is_in_document {
            let returns = command == Command::Up && self.state.cursor == 0;
            if returns {
                self.go_to_line(line);
            }
            return returns;
        }
        match command {
            Command::Up => self.go_to_line(line.saturating_sub(1)),
            Command::Down => self.go_to_line(line + 1),
            Command::PageUp => self.go_to_line(line.saturating_add_signed(-self.viewport.list.page())),
            Command::PageDown | Command::Mark => self.go_to_line(line.saturating_add_signed(self.viewport.list.page())),
            Command::First => self.go_to_line(0),
            Command::Last => self.go_to_line(usize::MAX),
            Command::SelectLines => self.state.anchor = self.state.anchor.xor(Some(line)),
            Command::NextMark => self.seek_line(1),
            Command::PreviousMark => self.seek_line(-1),
            Command::Filter => self.state.search = Some(Search::default()),
            Command::Back if self.state.anchor.is_some() => self.state.anchor = None,
            Command::Back if self.state.search.is_some() => self.state.search = None,
            Command::Note => self.open_comment(),
            Command::Confirm if self.state.anchor.is_some() => self.open_comment(),
            Command::Confirm => self.move_to(self.state.cursor),
            Command::QuestionNote => {
                self.move_to(self.state.cursor);
                return false;
            }
            // The options are out of sight.
            _ => return crate::screen::commands::chooses(command) && !command.is_shortcut(),
        }
        true
    }

    pub(crate) fn open_comment(&mut self) {
        if let Some(slot @ Slot::Comment(_, _, last)) = self.scene().comment_slot() {
            (self.state.line, self.state.anchor) = (last, None);
            self.open_editor(slot);
        }
    }

    /// Goes to a match of the search or, with none, to a comment, a hunk or a heading. 0 may stay where it is.
    pub(crate) fn seek_line(&mut self, direction: isize) {
        let (Some(question), Some(document)) = (self.scene().question(), self.scene().document()) else { return };
        let count = document.line_count();
        let found: Vec<usize> = if let Some(search) = &self.state.search {
            let (text, query) = (fold(document.text()), fold(&search.query));
            (0..count).zip(text.split('\n')).filter(|(_, line)| line.contains(&query)).map(|(line, _)| line).collect()
        } else {
            let commented = self.draft.sheet.comments(question).map(|(lines, _)| *lines.end());
            (0..count).filter(|&line| document.is_landmark(line)).chain(commented).collect()
        };
        let from = self.state.line.saturating_add_signed(direction.max(0));
        let distance =
            |&line: &usize| if direction < 0 { from + count - 1 - line } else { line + count - from } % count;
        self.viewport.found = found.into_iter().min_by_key(distance);
        if let Some(line) = self.viewport.found {
            self.go_to_line(line);
        }
    }
}
