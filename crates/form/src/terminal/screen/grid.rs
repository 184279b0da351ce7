//! Keys on a question with rows.

use super::Screen;
use crate::base::Command;
use crate::state::Edit;
use crate::terminal::rows::wrapped;

impl Screen {
    /// Answers the cursor's row, and moves down.
    pub(super) fn answer_row(&mut self, option: usize) {
        self.assign(self.scene.choice().into_iter().collect(), Some(option));
        if self.scene.cursor + 1 < self.scene.rows().choice_count() {
            self.set_cursor(self.scene.cursor + 1);
        }
    }

    /// True if the command has a meaning of its own here. `is_arrow` tells ← and → from Tab.
    pub(super) fn run_on_grid(&mut self, command: Command, is_arrow: bool) -> bool {
        let (Some(question), Some(grid), Some(row)) = (self.scene.question(), self.scene.grid(), self.scene.choice())
        else {
            return self.scene.grid().is_some()
                && matches!(command, Command::ToggleAll | Command::SelectAll | Command::ClearAll);
        };
        let (current, count) = (self.scene.sheet.cell(question, row), grid.options.len());
        let stepped =
            |by: isize| current.map_or(if by > 0 { 0 } else { count - 1 }, |option| wrapped(option, by, count));
        let group = self.scene.sheet.question(question).group_of(row);
        let shown =
            |is_whole: bool| self.scene.rows().choices().filter(|row| is_whole || group.contains(row)).collect();
        let last = self.last_option.filter(|&option| option < count).or(current);
        match command {
            Command::Next if is_arrow => self.assign(vec![row], Some(stepped(1))),
            Command::Previous if is_arrow => self.assign(vec![row], Some(stepped(-1))),
            Command::Mark => {
                self.assign(vec![row], grid.suggested[row].filter(|_| current.is_none()).or(Some(stepped(1))));
            }
            Command::ClearAll => self.assign(vec![row], None),
            Command::ClearSection => self.assign(shown(false), None),
            Command::ToggleSection | Command::ToggleAll | Command::SelectAll if last.is_none() => {
                self.scene.notice = Some(self.scene.lang.text("status.nothingToRepeat").to_owned());
            }
            Command::ToggleSection => self.assign(shown(false), last),
            Command::ToggleAll | Command::SelectAll => self.assign(shown(true), last),
            _ => return false,
        }
        true
    }

    pub(super) fn assign(&mut self, rows: Vec<usize>, option: Option<usize>) {
        if let Some(question) = self.scene.question() {
            self.last_option = option.or(self.last_option);
            self.change_from(&Edit::Assign { question, rows, option }, None);
        }
    }

    /// Puts the cursor on the first row in view that has no answer.
    pub(super) fn go_to_open_row(&mut self) {
        let Some(question) = self.scene.question().filter(|_| self.scene.grid().is_some()) else { return };
        let open = self.scene.rows().choices().position(|row| self.scene.sheet.cell(question, row).is_none());
        self.set_cursor(open.unwrap_or(self.scene.cursor));
    }
}
