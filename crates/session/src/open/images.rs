//! Images that the user attaches to a question.

use std::io::{self, ErrorKind};

use askform_core::{Edit, Format, Label, Lang, Slot, image_name};

use super::form::OpenForm;
use crate::images::{MAX_IMAGE_BYTES, MAX_IMAGES, image_extension, is_named_as_image, readings_as_paths};
use crate::inbox::StoreError;

#[derive(Debug)]
pub enum ImageError {
    /// This form's result cannot report one.
    Unwanted,
    TooLarge,
    UnknownKind,
    TooMany,
    Unreadable(io::Error),
    NotKept(StoreError),
}

impl ImageError {
    pub fn explain(&self, path: &str, lang: Lang) -> String {
        let (message, reason) = match self {
            Self::Unwanted => ("image.unwanted", String::new()),
            Self::TooLarge => ("image.tooLarge", String::new()),
            Self::UnknownKind => ("image.unknown", String::new()),
            Self::TooMany => ("image.tooMany", String::new()),
            Self::Unreadable(error) => ("image.failed", error.to_string()),
            Self::NotKept(error) => ("image.failed", error.to_string()),
        };
        lang.fill(message, &[("name", &Label::new(image_name(path))), ("reason", &Label::new(&reason))])
    }
}

impl OpenForm {
    /// Keeps a copy of the image.
    pub fn attach_image(&mut self, question: usize, name: &str, bytes: &[u8]) -> Result<(), ImageError> {
        let sheet = &self.draft.sheet;
        let inbox =
            self.inbox.as_ref().filter(|_| sheet.has_slot(Slot::Images(question))).ok_or(ImageError::Unwanted)?;
        if bytes.len() > MAX_IMAGE_BYTES {
            return Err(ImageError::TooLarge);
        }
        let extension = image_extension(bytes).ok_or(ImageError::UnknownKind)?;
        if sheet.all_images().count() >= MAX_IMAGES {
            return Err(ImageError::TooMany);
        }
        let path = inbox.keep_image(name, extension, bytes).map_err(ImageError::NotKept)?;
        self.images.push(path.clone());
        self.draft.edit(&sheet.with_image(question, &path)).map_err(|_| ImageError::Unwanted)
    }

    pub(super) fn note_images(&mut self) {
        let new = self.draft.sheet.all_images().filter(|&path| !self.images.iter().any(|known| known == path));
        self.images.extend(new.map(str::to_owned).collect::<Vec<_>>());
    }

    /// A screenshot may show what it should not, so its copy goes as soon as no draft has it.
    pub(super) fn discard_removed_images(&mut self) {
        let had = std::mem::take(&mut self.images);
        self.note_images();
        let Some(entry) = self.entry() else { return };
        for path in had.iter().filter(|path| !self.images.contains(path)) {
            // The sweep gets one that stays.
            let _ = entry.inbox().discard_image(path, &entry.id);
        }
    }

    /// Attaches the images whose paths are all that a paste holds. False if it is to be taken as text.
    pub fn paste_images(&mut self, text: &str) -> bool {
        // Where a path or a secret is asked for, a paste is that.
        let takes_images = |&question: &usize| {
            let is_literal = matches!(self.sheet().question(question).format(), Some(Format::Path | Format::Secret));
            self.sheet().has_slot(Slot::Images(question)) && !is_literal && !self.draft.is_filtering
        };
        let place = self.draft.place_or_start();
        let (Some(question), Some(inbox)) = (place.question.filter(takes_images), &self.inbox) else { return false };
        let (system, folder) = (inbox.system(), &self.sheet().form().folder);
        let read = |path: &String| {
            let bytes = system.read(&system.resolve(folder, path), MAX_IMAGE_BYTES);
            let is_image = match &bytes {
                Ok(bytes) => is_named_as_image(path) || image_extension(bytes).is_some(),
                Err(error) => is_named_as_image(path) && error.kind() != ErrorKind::NotFound,
            };
            is_image.then(|| (path.clone(), bytes))
        };
        let files: Option<Vec<_>> =
            readings_as_paths(text).find_map(|paths| paths.iter().take(MAX_IMAGES + 1).map(read).collect());
        let Some(files) = files else { return false };
        for (path, bytes) in files {
            let attached = bytes.map_err(ImageError::Unreadable).and_then(|it| self.attach_image(question, &path, &it));
            if let Err(error) = attached {
                self.keep_as_text(place.editing.unwrap_or(Slot::QuestionNote(question)), &path);
                self.draft.notice = Some(error.explain(&path, self.lang));
            }
        }
        true
    }

    fn keep_as_text(&mut self, slot: Slot, words: &str) {
        let earlier = self.sheet().text(slot);
        let gap = if earlier.is_empty() || earlier.ends_with(char::is_whitespace) { "" } else { " " };
        let _ = self.draft.edit(&Edit::write(slot, &format!("{earlier}{gap}{words}")));
    }
}
