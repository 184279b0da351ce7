//! Keys on a question with rows.

use askform_core::{Command, Edit};

use crate::ActiveScreen;
use crate::row_list::wrapped;

impl ActiveScreen<'_> {
    /// Answers the cursor's row, and moves down.
    pub(crate) fn answer_row(&mut self, option: usize) {
        self.assign(self.scene().choice().into_iter().collect(), Some(option));
        if self.state.cursor + 1 < self.scene().row_list().choice_count() {
            self.set_cursor(self.state.cursor + 1);
        }
    }

    /// True if the command has a meaning of its own here. `is_arrow` tells ← and → from Tab.
    pub(crate) fn run_on_rows(&mut self, command: Command, is_arrow: bool) -> bool {
        let (Some(question), Some(asked), Some(row)) =
            (self.scene().question(), self.scene().asked_rows(), self.scene().choice())
        else {
            return self.scene().asked_rows().is_some()
                && matches!(command, Command::ToggleAll | Command::SelectAll | Command::ClearAll);
        };
        let (current, count) = (self.draft.sheet.cell(question, row), asked.options.len());
        let stepped =
            |by: isize| current.map_or(if by > 0 { 0 } else { count - 1 }, |option| wrapped(option, by, count));
        let group = self.draft.sheet.question(question).group_of(row);
        let shown =
            |is_whole: bool| self.scene().row_list().choices().filter(|row| is_whole || group.contains(row)).collect();
        let last = self.memory.last_option.filter(|&option| option < count).or(current);
        match command {
            Command::Next if is_arrow => self.assign(vec![row], Some(stepped(1))),
            Command::Previous if is_arrow => self.assign(vec![row], Some(stepped(-1))),
            Command::Mark => {
                self.assign(vec![row], asked.suggested[row].filter(|_| current.is_none()).or(Some(stepped(1))));
            }
            Command::ClearAll => self.assign(vec![row], None),
            Command::ClearSection => self.assign(shown(false), None),
            Command::ToggleSection | Command::ToggleAll | Command::SelectAll if last.is_none() => {
                self.state.notice = Some(self.state.lang.text("status.nothingToRepeat").to_owned());
            }
            Command::ToggleSection => self.assign(shown(false), last),
            Command::ToggleAll | Command::SelectAll => self.assign(shown(true), last),
            _ => return false,
        }
        true
    }

    pub(crate) fn assign(&mut self, rows: Vec<usize>, option: Option<usize>) {
        if let Some(question) = self.scene().question() {
            self.memory.last_option = option.or(self.memory.last_option);
            self.change_undoably(&Edit::Assign { question, rows, option });
        }
    }

    /// Puts the cursor on the first row in view that has no answer.
    pub(crate) fn go_to_open_row(&mut self) {
        let Some(question) = self.scene().question().filter(|_| self.scene().asked_rows().is_some()) else { return };
        let open = self.scene().row_list().choices().position(|row| self.draft.sheet.cell(question, row).is_none());
        self.set_cursor(open.unwrap_or(self.state.cursor));
    }
}
