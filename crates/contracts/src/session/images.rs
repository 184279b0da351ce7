//! Images that the user attaches to a question.

use std::io::ErrorKind;

use askform_form::Label;
use askform_form::internal::{Slot, image_name};

use super::Session;
use crate::images::{MAX_IMAGE_BYTES, MAX_IMAGES, image_extension, is_named_as_image, readings_as_paths};

impl Session {
    /// Keeps a copy of the image. An error is for the user to read.
    pub fn attach_image(&mut self, question: usize, name: &str, bytes: &[u8]) -> Result<(), String> {
        let (sheet, shown) = (self.sheet(), Label::new(image_name(name)));
        let refuse = |key: &str| self.lang.fill(key, &[("name", &shown)]);
        let inbox = self.inbox.as_ref().filter(|_| sheet.has_slot(Slot::Images(question)));
        let inbox = inbox.ok_or_else(|| refuse("image.unwanted"))?;
        if bytes.len() > MAX_IMAGE_BYTES {
            return Err(refuse("image.tooLarge"));
        }
        let extension = image_extension(bytes).ok_or_else(|| refuse("image.unknown"))?;
        if (0..sheet.form().questions.len()).map(|question| sheet.images(question).len()).sum::<usize>() >= MAX_IMAGES {
            return Err(refuse("image.tooMany"));
        }
        let path =
            inbox.keep_image(name, extension, bytes).map_err(|fault| self.image_failed(name, &fault.to_string()))?;
        let _ = self.edit(&sheet.with_image(question, &path));
        Ok(())
    }

    /// Attaches the images whose paths are all that a paste holds. False if it is to be taken as text.
    /// The path of one that is refused is kept as text too.
    pub fn paste(&mut self, text: &str) -> bool {
        let question = self.screen().and_then(askform_form::Screen::takes_image_for);
        let question = question.filter(|&question| self.sheet().has_slot(Slot::Images(question)));
        let (Some(question), Some(inbox)) = (question, self.inbox.clone()) else { return false };
        let folder = self.entry().map_or(".".to_owned(), |entry| entry.cover.origin.cwd.clone());
        let read = |path: &String| match inbox.system().read(&inbox.system().resolve(&folder, path), MAX_IMAGE_BYTES) {
            Ok(bytes) if is_named_as_image(path) || image_extension(&bytes).is_some() => {
                Some((path.clone(), Ok(bytes)))
            }
            Err(error) if is_named_as_image(path) && error.kind() != ErrorKind::NotFound => {
                Some((path.clone(), Err(error)))
            }
            _ => None,
        };
        let files: Option<Vec<_>> =
            readings_as_paths(text).find_map(|paths| paths.iter().take(MAX_IMAGES + 1).map(read).collect());
        let Some(files) = files else { return false };
        for (path, bytes) in files {
            let bytes = bytes.map_err(|error| self.image_failed(&path, &error.to_string()));
            if let Err(reason) = bytes.and_then(|bytes| self.attach_image(question, &path, &bytes)) {
                self.screen().into_iter().for_each(|screen| screen.keep_words(&path));
                self.tell(reason);
            }
        }
        true
    }

    fn image_failed(&self, name: &str, reason: &str) -> String {
        self.lang.fill("image.failed", &[("name", &Label::new(image_name(name))), ("reason", &Label::new(reason))])
    }
}
