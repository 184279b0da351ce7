//! A form that can no longer be answered, for the user to read again.

use askform_core::PastForm;
use askform_tools::Tool;

use super::entry::Entry;
use super::files::Ended;
use super::folder::StoreError;

impl Entry {
    pub fn past_form(&self) -> Result<PastForm, StoreError> {
        let (ending, mut draft) = (self.ending()?.filter(Ended::is_answer), self.asked()?.sheet());
        if let Some(history) = self.history()? {
            history.replay(&mut draft);
        }
        let Some(ending) = ending else { return Ok(PastForm::Unanswered(Tool::summary_of(&draft))) };
        let sent = ending.answers(draft.blank());
        let unsent = draft.typed_beyond(&sent).into_iter().map(str::to_owned).collect();
        Ok(PastForm::Answered(Tool::summary_of(&sent), unsent))
    }
}
