//! Copies of the user's images, since a screenshot's own file is often gone within minutes.

use askform_core::image_name;

use super::folder::{Inbox, StoreError};

/// A file holds the image and nothing else, so its format's version is in the folder's name.
const FOLDER: &str = "images-1";
const NAME_LENGTH: usize = 40;

impl Inbox {
    /// Gives the copy's path.
    pub(crate) fn keep_image(&self, name: &str, extension: &str, bytes: &[u8]) -> Result<String, StoreError> {
        let name = image_name(name);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).chars().take(NAME_LENGTH);
        let stem: String = stem.map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        let stem = Some(stem.trim_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("image");
        let path = self.path(&format!("{FOLDER}/{}/{stem}.{extension}", self.new_id()));
        self.system.write(&path, bytes, true).map_err(|error| StoreError::unwritable(&path, error))?;
        Ok(path)
    }

    /// An old image stays for as long as a form's draft names it.
    pub(super) fn sweep_images(&self, cutoff: u64) {
        let mut old = self.names(FOLDER);
        old.retain(|id| *id < format!("{cutoff:011x}"));
        for entry in if old.is_empty() { Vec::new() } else { self.entries_in("forms") } {
            let draft = serde_json::json!(entry.draft(entry.revision()).ok()).to_string();
            old.retain(|id| !draft.contains(id));
        }
        for id in old {
            self.remove(&format!("{FOLDER}/{id}"));
        }
    }
}
