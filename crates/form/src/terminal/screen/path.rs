//! Tab in a path.

use super::Screen;
use crate::base::shared_ends;
use crate::state::{Edit, Slot};
use crate::terminal::layout::Host;
use crate::terminal::scene::Target;

const LISTED: usize = 20;

impl Screen {
    /// Completes as far as the matches agree, or lists them. False if Tab is free to go to the next question.
    pub(super) fn complete_path(&mut self, host: &dyn Host) -> bool {
        let Some(Target::Slot(slot @ Slot::Answer(question))) = self.scene.editing else { return false };
        let (sheet, names_in) = (&self.scene.sheet, |place: &str| host.names_in(place));
        let Some(text) = sheet.own_text(slot) else { return false };
        let Some((folder, place, names)) = sheet.path_endings(question, text, &names_in) else { return false };
        let (Some(first), Some(last)) = (names.first(), names.last()) else { return false };
        let is_folder = names.len() == 1 && host.names_in(&format!("{place}{first}")).is_some();
        let completed = format!("{folder}{}{}", &first[..shared_ends(first, last).0], if is_folder { "/" } else { "" });
        let is_whole = completed == text && names.len() == 1;
        if names.len() > 1 {
            self.scene.news = Some(names[..names.len().min(LISTED)].join("  "));
        }
        self.change(&Edit::write(slot, &completed));
        !is_whole
    }
}
