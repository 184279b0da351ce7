//! Typed answers that are numbers or secrets.
//!
//! A secret is no part of the [`Answers`](super::Answers), from which every draft is made. Only its editor reads it
//! as text, and everything else gets a mask.

use super::answers::Secret;
use super::place::Slot;
use super::refinements::{Flaw, Format};
use super::sheet::Sheet;
use crate::base::{Label, Lang};

/// How a result hands a secret over. Without one it is withheld.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disclosure<'a> {
    Text(&'a str),
    File(&'a str),
}

impl Sheet {
    #[doc(hidden)]
    pub fn format(&self, question: usize) -> Option<&Format> {
        self.refinement(question).format.as_ref()
    }

    #[doc(hidden)]
    pub fn is_secret(&self, slot: Slot) -> bool {
        matches!(slot, Slot::Answer(question) if matches!(self.format(question), Some(Format::Secret { .. })))
    }

    /// Whether the user can type there. A secret's question has no other place for text, where the secret could land.
    pub fn takes_typing(&self, slot: Slot) -> bool {
        let is_beside_secret =
            |question: usize| slot != Slot::Answer(question) && self.is_secret(Slot::Answer(question));
        self.has_slot(slot) && !(slot.question().is_some_and(is_beside_secret) && self.text(slot).is_empty())
    }

    pub fn asks_for_secret(&self) -> bool {
        (0..self.form().questions.len()).any(|question| self.is_secret(Slot::Answer(question)))
    }

    /// Whether the user has typed a secret for it that this window does not have.
    pub fn is_secret_missing(&self, question: usize) -> bool {
        let is_here = self.secrets.get(&question).is_some_and(|secret| !secret.text.trim().is_empty());
        self.marks(question).has_secret && !is_here && self.is_shown(question) && self.is_secret(Slot::Answer(question))
    }

    /// Replaces the secrets, for a sheet that serves several windows in turn. The answers stay as they are.
    pub fn set_secrets(&mut self, secrets: Vec<(usize, String)>) {
        let changed: Vec<usize> = std::mem::take(&mut self.secrets).into_keys().collect();
        for question in changed {
            self.update_follow_ups(question);
        }
        for (question, text) in secrets {
            if self.has_slot(Slot::Answer(question)) && self.is_secret(Slot::Answer(question)) {
                self.store_text(Slot::Answer(question), &text);
                self.update_follow_ups(question);
            }
        }
    }

    /// What a secret question is answered with. A paste of one line often brings white space along.
    #[doc(hidden)]
    pub fn secret(&self, question: usize) -> Option<&str> {
        let slot = Slot::Answer(question);
        let (whole, trimmed) = (self.text(slot), self.text(slot).trim());
        let text = if self.marks(question).is_verbatim || trimmed.contains('\n') { whole } else { trimmed };
        (self.is_secret(slot) && self.is_shown(question) && !self.is_delegated(question) && !text.is_empty())
            .then_some(text)
    }

    /// Lets a result have a secret: in this file, or else as text.
    #[doc(hidden)]
    pub fn disclose(&mut self, question: usize, file: Option<String>) {
        let text = self.text(Slot::Answer(question)).to_owned();
        self.secrets.insert(question, Secret { text, is_disclosed: true, file });
    }

    #[doc(hidden)]
    pub fn disclosure(&self, question: usize) -> Option<Disclosure<'_>> {
        let secret = self.secrets.get(&question).filter(|secret| secret.is_disclosed)?;
        secret.file.as_deref().map(Disclosure::File).or_else(|| self.secret(question).map(Disclosure::Text))
    }

    /// What is wrong with a number that has been typed.
    #[doc(hidden)]
    pub fn flaw(&self, question: usize) -> Option<Flaw> {
        self.number(question)?.err()
    }

    pub(crate) fn number(&self, question: usize) -> Option<Result<String, Flaw>> {
        let Some(Format::Number(bounds)) = self.format(question).filter(|_| !self.is_delegated(question)) else {
            return None;
        };
        Some(bounds.read(self.written(Slot::Answer(question))?))
    }

    /// What the user should know about what they type here.
    #[doc(hidden)]
    pub fn about_format(&self, question: usize, lang: Lang) -> Option<String> {
        match self.format(question)? {
            Format::Secret { .. } if self.is_secret_missing(question) => {
                Some(lang.text("problem.secretAgain").to_owned())
            }
            Format::Secret { is_for_model: true } => Some(lang.text("status.secretFile").to_owned()),
            Format::Secret { .. } => Some(lang.text("status.secretText").to_owned()),
            Format::Path(_) => None,
            Format::Number(bounds) => {
                let kind = lang.text(if bounds.is_integer { "status.integer" } else { "status.number" });
                let limits = [("status.atLeast", bounds.min), ("status.atMost", bounds.max)];
                let limits = limits.into_iter().filter_map(|(key, limit)| Some(lang.fill(key, &[("n", &limit?)])));
                let read = self
                    .number(question)
                    .and_then(Result::ok)
                    .filter(|read| Some(&**read) != self.written(Slot::Answer(question)));
                Some(
                    [kind.to_owned()]
                        .into_iter()
                        .chain(limits)
                        .chain(read.map(|read| format!("= {read}")))
                        .collect::<Vec<_>>()
                        .join(" · "),
                )
            }
        }
    }

    /// The folder that a typed path ends in, as typed and as it can be listed, and the names there that could follow.
    #[doc(hidden)]
    pub fn path_endings<'a>(
        &self,
        question: usize,
        typed: &'a str,
        list: &dyn Fn(&str) -> Option<Vec<String>>,
    ) -> Option<(&'a str, String, Vec<String>)> {
        let Format::Path(cwd) = self.format(question)? else { return None };
        let (folder, start) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
        let place = if folder.starts_with(['/', '~']) { folder.to_owned() } else { format!("{cwd}/{folder}") };
        let mut names = list(&place)?;
        names.retain(|name| {
            name.starts_with(start) && (!name.starts_with('.') || start.starts_with('.')) && *Label::new(name) == **name
        });
        names.sort_unstable();
        Some((folder, place, names))
    }

    /// Stores an editor's text, where that kind of text is kept.
    pub(super) fn store_text(&mut self, slot: Slot, text: &str) {
        match slot {
            Slot::Answer(question) if self.is_secret(slot) => {
                self.secrets.insert(question, Secret { text: text.to_owned(), ..Secret::default() });
            }
            _ => self.answers.set_text(slot, text),
        }
    }
}
