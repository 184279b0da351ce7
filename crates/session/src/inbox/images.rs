//! Copies of the user's images, since a screenshot's own file is often gone within minutes.

use askform_core::image_name;

use super::folder::{Inbox, StoreError};
use crate::system::WriteMode;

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
        self.system.write(&path, bytes, WriteMode::Create).map_err(|error| StoreError::unwritable(&path, error))?;
        Ok(path)
    }

    /// An old image stays while any form's files name it, or might: one that cannot be read keeps them all.
    pub(super) fn sweep_images(&self, cutoff: u64) -> Result<(), StoreError> {
        let mut old = self.names(FOLDER)?;
        old.retain(|id| *id < format!("{cutoff:011x}"));
        for form in if old.is_empty() { Vec::new() } else { self.names("forms")? } {
            for name in self
                .names(&format!("forms/{form}"))?
                .iter()
                .filter(|name| name.starts_with("draft-") || name.starts_with("ending"))
            {
                // One that has just gone has a successor that was not listed.
                let Some((content, _)) = self.read_json(&format!("forms/{form}/{name}"))? else { return Ok(()) };
                let content = content.to_string();
                old.retain(|id| !content.contains(id));
            }
        }
        old.iter().try_for_each(|id| self.remove(&format!("{FOLDER}/{id}")))
    }
}
