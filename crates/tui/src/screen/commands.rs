//! What each command does, and where it applies.

use askform_core::{Command, Ending, Row};

use super::reader::PAN_STEP;
use super::{ActiveScreen, Effect};
use crate::scene::{Layer, Page};

impl ActiveScreen<'_> {
    pub(crate) fn run(&mut self, command: Command) -> Effect {
        match (self.state.layer, command) {
            (Layer::Form, _) if self.run_on_document(command) || self.run_on_rows(command, false) => {}
            (Layer::Form, _) if self.scene().offers(command) => return self.run_on_form(command),
            (Layer::Folded, Command::Back) => return Effect::Finish(Ending::Cancelled),
            (Layer::Folded, Command::Fold | Command::Confirm) => self.state.layer = Layer::Form,
            (Layer::Form | Layer::Folded, _) => return Effect::Ignored,
            (Layer::Guide | Layer::Reader, _) => return self.run_on_pager(command),
        }
        Effect::None
    }

    fn run_on_form(&mut self, command: Command) -> Effect {
        match command {
            Command::Confirm => return self.enter_row(),
            Command::EditorSave => return self.save_editor(),
            Command::EditorExternal => return Effect::ExternalEditor,
            Command::Back if self.state.filter.is_none() => return Effect::Finish(Ending::Cancelled),
            Command::Back => self.clear_filter(),
            Command::Up => self.step(-1),
            Command::Down => self.step(1),
            Command::First => self.move_to(0),
            Command::Last if self.state.page == Page::Review && self.draft.sheet.can_reply() => {
                self.move_to(self.scene().row_list().len() - 2);
            }
            Command::Last => self.move_to(self.scene().row_list().choice_count().checked_sub(1).unwrap_or(usize::MAX)),
            Command::PageUp => self.page_by(-1),
            Command::PageDown => self.page_by(1),
            Command::Next | Command::EditorNext => self.turn(1),
            Command::Previous | Command::EditorPrevious => self.turn(-1),
            Command::StepBack => self.step_back(),
            Command::Chat => self.move_to(self.scene().row_list().position(Row::Chat).unwrap_or(self.state.cursor)),
            Command::Mark => self.mark(),
            Command::ToggleSection => self.tick_shown(true, None),
            Command::ClearSection => self.tick_shown(true, Some(false)),
            Command::ToggleAll => self.tick_shown(false, None),
            Command::SelectAll => self.tick_shown(false, Some(true)),
            Command::ClearAll => self.clear_shown(),
            Command::MoveUp => self.move_choice_to(self.state.cursor.saturating_sub(1)),
            Command::MoveDown => self.move_choice_to(self.state.cursor + 1),
            Command::SelectLines
            | Command::NextMark
            | Command::PreviousMark
            | Command::NextFile
            | Command::PreviousFile
            | Command::Outline
            | Command::FoldLines
            | Command::WholeText
            | Command::SendAgain => return Effect::Ignored,
            Command::Undo => self.undo(),
            Command::Browser => self.ask_for_browser(),
            Command::RemoveImage => self.remove_image(),
            Command::PutBack => self.put_back(),
            Command::AcceptRest => self.accept_rest(),
            Command::Delegate => return self.delegate(),
            Command::DelegateRest => self.delegate_rest(),
            Command::PanLeft => self.viewport.preview_pan.scroll_by(-PAN_STEP),
            Command::PanRight => self.viewport.preview_pan.scroll_by(PAN_STEP),
            Command::Note => self.open_note(self.scene().choice()),
            Command::QuestionNote => self.open_note(None),
            Command::Filter => self.open_filter(),
            Command::EditorLeave => self.leave_editor(),
            Command::EditorDiscard => self.discard_edit(),
            Command::PreviewUp => self.viewport.preview.scroll_by(-1),
            Command::PreviewDown => self.viewport.preview.scroll_by(1),
            Command::Read => self.open_pager(Layer::Reader),
            Command::Help => self.open_pager(Layer::Guide),
            Command::Fold | Command::EditorFold => self.state.layer = Layer::Folded,
        }
        Effect::None
    }

    fn enter_row(&mut self) -> Effect {
        let Some(row) = self.scene().row() else { return Effect::None };
        let Page::Question(question) = self.state.page else {
            return match row {
                Row::Recap(question) => {
                    self.reopen(question);
                    Effect::None
                }
                Row::Chat => Effect::Finish(Ending::Chat(None)),
                Row::Cancel => Effect::Finish(Ending::Cancelled),
                _ => self.submit(),
            };
        };
        let traits = self.draft.sheet.question(question).traits();
        match row {
            Row::Chat if self.draft.sheet.asks_back(question) => self.advance(question),
            Row::Chat => Effect::Finish(Ending::Chat(Some(question))),
            Row::Choice(_) if traits.picks_one => {
                self.mark();
                self.confirm(question)
            }
            Row::Choice(_) if traits.picks_many && self.draft.sheet.form().flow.next_row => {
                self.mark();
                Effect::None
            }
            Row::Other => {
                self.mark();
                Effect::None
            }
            _ => self.confirm(question),
        }
    }
}
