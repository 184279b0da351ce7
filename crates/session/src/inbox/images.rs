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

    /// Removes the copy of an image that the user has taken off this form, unless another form may have it.
    pub(crate) fn discard_image(&self, path: &str, form: &str) -> Result<(), StoreError> {
        let folder = path.strip_prefix(&self.path(FOLDER)).and_then(|rest| rest.split('/').nth(1));
        // Ids start with their time. An image that is older than the form came with an earlier one's draft.
        let is_own = |id: &&str| id.bytes().all(|byte| byte.is_ascii_hexdigit()) && id.get(..11) >= form.get(..11);
        let Some(id) = folder.filter(is_own) else { return Ok(()) };
        let mut later = self.names("forms")?;
        later.retain(|other| other.as_str() >= form);
        self.remove_unnamed(vec![id.to_owned()], &later, form)
    }

    /// An old image stays while any form's files name it, or might: one that cannot be read keeps them all.
    pub(super) fn sweep_images(&self, cutoff: u64) -> Result<(), StoreError> {
        let mut old = self.names(FOLDER)?;
        old.retain(|id| *id < format!("{cutoff:011x}"));
        if old.is_empty() { Ok(()) } else { self.remove_unnamed(old, &self.names("forms")?, "") }
    }

    /// Of `own`, only an ending counts, since its earlier drafts are out of date.
    fn remove_unnamed(&self, mut old: Vec<String>, forms: &[String], own: &str) -> Result<(), StoreError> {
        for form in forms {
            for name in self
                .names(&format!("forms/{form}"))?
                .iter()
                .filter(|name| (name.starts_with("draft-") && form != own) || name.starts_with("ending"))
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
