//! Images that go with an answer. A sheet knows only their paths.

use super::edit::Edit;
use crate::{Sheet, Slot};

/// The name that the user knows an image by.
pub fn image_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl Sheet {
    pub fn images(&self, question: usize) -> Vec<&str> {
        self.text(Slot::Images(question)).lines().filter(|path| !path.is_empty()).fold(Vec::new(), |mut paths, path| {
            // A draft of version 1 may name one twice.
            if !paths.contains(&path) {
                paths.push(path);
            }
            paths
        })
    }

    pub fn all_images(&self) -> impl Iterator<Item = &str> {
        (0..self.form().questions.len()).flat_map(|question| self.images(question))
    }

    pub fn with_image(&self, question: usize, path: &str) -> Edit {
        Edit::write(Slot::Images(question), &[self.images(question), vec![path]].concat().join("\n"))
    }

    pub fn without_image(&self, question: usize, path: &str) -> Edit {
        let mut paths = self.images(question);
        paths.retain(|&other| other != path);
        Edit::write(Slot::Images(question), &paths.join("\n"))
    }

    /// A program that requires a text relies on getting one. A model can look at an image instead.
    pub(super) fn is_answered_by_images(&self, index: usize) -> bool {
        let question = self.question(index);
        question.traits().is_typed
            && question.format().is_none()
            && (!question.required || self.form.shortcuts.delegate)
            && !self.text(Slot::Images(index)).is_empty()
    }
}
