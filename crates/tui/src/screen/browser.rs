//! Going on in a browser, and removing an image.

use askform_core::Form;

use super::ActiveScreen;

/// A browser cannot be taken back as other keys are, so it waits to see whether its letter starts a word.
const WORD_PAUSE: u64 = 450;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum BrowserKey {
    #[default]
    None,
    Pressed,
    DueAt(u64),
    Due,
}

impl BrowserKey {
    pub(crate) fn due_at(self) -> Option<u64> {
        if let Self::DueAt(at) = self { Some(at) } else { None }
    }

    pub(crate) fn pass_time(&mut self, now: u64) {
        match *self {
            Self::Pressed => *self = Self::DueAt(now + WORD_PAUSE),
            Self::DueAt(at) if at <= now => *self = Self::Due,
            _ => {}
        }
    }
}

/// Whether a form has something that only a browser can show.
pub(crate) fn has_pictures(form: &Form) -> bool {
    let texts = form.questions.iter().flat_map(|question| {
        question.choices().iter().flat_map(|choice| &choice.preview).chain(&question.context).chain([&question.prompt])
    });
    let documents = form
        .questions
        .iter()
        .filter_map(|it| it.document.as_ref())
        .filter(|it| it.syntax == askform_core::Syntax::Markdown);
    let mut texts = texts.chain(&form.context).map(|text| &**text).chain(documents.map(askform_core::Document::text));
    texts.any(|text| text.contains("![") || text.contains("```html"))
}

impl ActiveScreen<'_> {
    /// True once for each time that the user has asked for the browser.
    pub fn wants_browser(&mut self) -> bool {
        let is_due = self.memory.browser == BrowserKey::Due;
        if is_due {
            self.memory.browser = BrowserKey::None;
        }
        is_due
    }

    /// Lines that stay under the form.
    pub fn show_address(&mut self, lines: Vec<String>) {
        (self.state.address, self.state.news) = (lines, None);
    }

    pub(crate) fn ask_for_browser(&mut self) {
        self.memory.browser = BrowserKey::Pressed;
        self.state.news = Some(self.state.lang.text("status.opening").to_owned());
    }

    pub(crate) fn remove_image(&mut self) {
        let sheet = &self.draft.sheet;
        let last = self
            .scene()
            .question()
            .and_then(|question| Some(sheet.without_image(question, sheet.images(question).last()?)));
        if let Some(edit) = last {
            self.change(&edit);
        }
    }
}
