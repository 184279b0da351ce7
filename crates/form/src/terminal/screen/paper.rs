//! Keys in a question's document.

use super::Screen;
use crate::base::Command;
use crate::state::Slot;
use crate::terminal::layout::fold;
use crate::terminal::scene::Search;

impl Screen {
    pub(super) fn go_to_line(&mut self, line: usize) {
        let Some(last) = self.scene.paper().map(|paper| paper.line_count() - 1) else { return };
        (self.scene.line, self.scene.is_on_paper, self.scene.editing) = (line.min(last), true, None);
    }

    /// True if the command has a meaning of its own here.
    pub(super) fn run_on_paper(&mut self, command: Command) -> bool {
        let line = self.scene.line;
        if self.scene.paper().is_none() || self.scene.editing.is_some() {
            return false;
        } else if !self.scene.is_on_paper {
            let returns = command == Command::Up && self.scene.cursor == 0;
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
            Command::SelectLines => self.scene.anchor = self.scene.anchor.xor(Some(line)),
            Command::NextMark => self.seek_line(1),
            Command::PreviousMark => self.seek_line(-1),
            Command::Filter => self.scene.search = Some(Search::default()),
            Command::Back if self.scene.anchor.is_some() => self.scene.anchor = None,
            Command::Back if self.scene.search.is_some() => self.scene.search = None,
            Command::Note => self.open_comment(),
            Command::Confirm if self.scene.anchor.is_some() => self.open_comment(),
            Command::Confirm => self.move_to(self.scene.cursor),
            Command::QuestionNote => {
                self.move_to(self.scene.cursor);
                return false;
            }
            // The options are out of sight.
            _ => return super::commands::chooses(command) && !command.is_shortcut(),
        }
        true
    }

    pub(super) fn open_comment(&mut self) {
        if let Some(slot @ Slot::Comment(_, _, last)) = self.scene.comment_slot() {
            (self.scene.line, self.scene.anchor) = (last, None);
            self.open_editor(slot);
        }
    }

    /// Goes to a match of the search or, with none, to a comment, a hunk or a heading. 0 may stay where it is.
    pub(super) fn seek_line(&mut self, direction: isize) {
        let (Some(question), Some(paper)) = (self.scene.question(), self.scene.paper()) else { return };
        let count = paper.line_count();
        let found: Vec<usize> = if let Some(search) = &self.scene.search {
            let (text, query) = (fold(paper.text()), fold(&search.query));
            (0..count).zip(text.split('\n')).filter(|(_, line)| line.contains(&query)).map(|(line, _)| line).collect()
        } else {
            let commented = self.scene.sheet.comments(question).map(|(lines, _)| *lines.end());
            (0..count).filter(|&line| paper.is_landmark(line)).chain(commented).collect()
        };
        let from = self.scene.line.saturating_add_signed(direction.max(0));
        let distance =
            |&line: &usize| if direction < 0 { from + count - 1 - line } else { line + count - from } % count;
        self.viewport.found = found.into_iter().min_by_key(distance);
        if let Some(line) = self.viewport.found {
            self.go_to_line(line);
        }
    }
}
