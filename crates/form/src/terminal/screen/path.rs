//! Tab in a path.

use super::Screen;
use crate::base::{Label, shared_ends};
use crate::state::{Edit, Format, Slot};
use crate::terminal::layout::Host;
use crate::terminal::scene::Target;

const LISTED: usize = 20;

impl Screen {
    /// Completes as far as the matches agree, or lists them. False if Tab is free to go to the next question.
    pub(super) fn complete_path(&mut self, host: &dyn Host) -> bool {
        let Some(Target::Slot(slot @ Slot::Answer(question))) = self.scene.editing else { return false };
        let (Some(Format::Path(cwd)), Some(text)) =
            (self.scene.sheet.format(question), self.scene.sheet.own_text(slot))
        else {
            return false;
        };
        let (folder, start) = text.split_at(text.rfind('/').map_or(0, |slash| slash + 1));
        let place = if folder.starts_with(['/', '~']) { folder.to_owned() } else { format!("{cwd}/{folder}") };
        let mut names = host.names_in(&place).unwrap_or_default();
        names.retain(|name| {
            name.starts_with(start) && (!name.starts_with('.') || start.starts_with('.')) && *Label::new(name) == **name
        });
        names.sort_unstable();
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
