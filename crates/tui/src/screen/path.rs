//! Tab in a path.

use askform_core::{Edit, Slot, shared_ends};

use super::ActiveScreen;
use crate::layout::Host;
use crate::scene::Target;

const LISTED: usize = 20;

impl ActiveScreen<'_> {
    /// Completes as far as the matches agree, or lists them. False if Tab is free to go to the next question.
    pub(crate) fn complete_path(&mut self, host: &dyn Host) -> bool {
        let Some(Target::Slot(slot @ Slot::Answer(question))) = self.state.editing else { return false };
        let (sheet, names_in) = (&self.draft.sheet, |place: &str| host.names_in(place));
        let Some(text) = sheet.own_text(slot) else { return false };
        let Some((folder, place, names)) = sheet.path_endings(question, text, &names_in) else { return false };
        let (Some(first), Some(last)) = (names.first(), names.last()) else { return false };
        let is_folder = names.len() == 1 && host.names_in(&format!("{place}{first}")).is_some();
        let completed = format!("{folder}{}{}", &first[..shared_ends(first, last).0], if is_folder { "/" } else { "" });
        let is_whole = completed == text && names.len() == 1;
        if names.len() > 1 {
            self.state.news = Some(names[..names.len().min(LISTED)].join("  "));
        }
        self.change(&Edit::write(slot, &completed));
        !is_whole
    }
}
