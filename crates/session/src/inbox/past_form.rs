//! A form that can no longer be answered, for the user to read again.

use askform_core::PastForm;
use askform_tools::Tool;

use super::entry::Entry;
use super::folder::StoreError;

impl Entry {
    pub fn past_form(&self) -> Result<PastForm, StoreError> {
        let (ending, mut draft) = (self.ending()?.filter(|ended| ended.is_answer()), self.asked()?.sheet());
        if let Some(stored) = self.stored_draft(draft.clone())? {
            draft.apply(&stored.record.changes);
        }
        let Some(ending) = ending else {
            let aside = draft.set_aside().map(|aside| aside.text.to_owned()).collect();
            return Ok(PastForm::Unanswered(Tool::summary_of(&draft), aside));
        };
        let sent = self.answers(ending, draft.blank(), false).as_sent();
        let mut unsent: Vec<String> = draft.typed_beyond(&sent).into_iter().map(str::to_owned).collect();
        // The ending has these even if the last draft could not be saved.
        let aside: Vec<_> =
            sent.set_aside().map(|aside| aside.text.to_owned()).filter(|text| !unsent.contains(text)).collect();
        unsent.extend(aside);
        Ok(PastForm::Answered(Tool::summary_of(&sent), unsent))
    }
}
