//! What reaches beyond the terminal: going on in a browser, and images.

use super::Screen;
use crate::state::{Edit, Format, Question, Slot};
use crate::terminal::scene::Target;

/// A browser cannot be taken back as other keys are, so it waits to see whether its letter starts a word.
const WORD_PAUSE: u64 = 450;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wish {
    None,
    Pressed,
    DueAt(u64),
    Due,
}

impl Wish {
    pub(super) fn due_at(self) -> Option<u64> {
        if let Self::DueAt(at) = self { Some(at) } else { None }
    }

    pub(super) fn pass_time(&mut self, now: u64) {
        match *self {
            Self::Pressed => *self = Self::DueAt(now + WORD_PAUSE),
            Self::DueAt(at) if at <= now => *self = Self::Due,
            _ => {}
        }
    }
}

impl Screen {
    #[doc(hidden)]
    pub fn offer_browser(&mut self) {
        let form = self.scene.sheet.form();
        let texts = form.questions.iter().flat_map(|Question { prompt, context, choices, .. }| {
            choices.iter().flat_map(|choice| &choice.preview).chain(context).chain([prompt])
        });
        self.scene.has_pictures =
            texts.chain(&form.context).any(|text| text.contains("![") || text.contains("```html"));
        self.scene.has_browser = true;
    }

    /// True once for each time that the user has asked for the browser.
    #[doc(hidden)]
    pub fn wants_browser(&mut self) -> bool {
        let is_due = self.browser == Wish::Due;
        if is_due {
            self.browser = Wish::None;
        }
        is_due
    }

    /// Lines that stay under the form.
    #[doc(hidden)]
    pub fn show_address(&mut self, lines: Vec<String>) {
        (self.scene.address, self.scene.news) = (lines, None);
    }

    pub(super) fn wish_for_browser(&mut self) {
        self.browser = Wish::Pressed;
        self.scene.news = Some(self.scene.lang.text("status.opening").to_owned());
    }

    /// A paste has come. Gives the question that an image in it would go with. Where a path is asked for, it is that instead.
    #[doc(hidden)]
    pub fn takes_image_for(&mut self) -> Option<usize> {
        self.scene.notice = None;
        let is_literal =
            |question| matches!(self.scene.sheet.format(question), Some(Format::Path(_) | Format::Secret { .. }));
        self.scene.question().filter(|&question| !is_literal(question) && self.scene.editing != Some(Target::Filter))
    }

    /// Adds text that was no image after all to the open editor, or else to the question's note.
    #[doc(hidden)]
    pub fn keep_words(&mut self, words: &str) {
        let Some(slot) = self.place().editing.or(self.scene.question().map(Slot::QuestionNote)) else { return };
        let earlier = self.scene.sheet.text(slot);
        let gap = if earlier.is_empty() || earlier.ends_with(char::is_whitespace) { "" } else { " " };
        self.change(&Edit::write(slot, &format!("{earlier}{gap}{words}")));
    }

    pub(super) fn remove_image(&mut self) {
        let sheet = &self.scene.sheet;
        let last = self
            .scene
            .question()
            .and_then(|question| Some(sheet.without_image(question, sheet.images(question).last()?)));
        if let Some(edit) = last {
            self.change(&edit);
        }
    }
}
