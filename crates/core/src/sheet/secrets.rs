//! Typed answers that are secrets.
//!
//! A secret is no part of the [`Answers`](super::Answers), from which every draft is made. Only its editor reads it
//! as text, and everything else gets a mask.

use crate::{Format, Sheet, Slot};

/// What a secret reads as. It does not even tell the length.
pub const MASK: &str = "••••••••";

/// It cannot be serialised or displayed, and a log gets the mask.
#[derive(Clone)]
pub(super) struct Secret {
    pub text: String,
    handover: Option<Handover>,
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(MASK)
    }
}

/// The way in which a secret is to reach its asker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Handover {
    Text,
    File(String),
    /// Its file was removed before the asker came for it.
    Expired,
}

/// How a result hands a secret over. Without one it is withheld.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disclosure<'a> {
    Text(&'a str),
    File(&'a str),
    Expired,
}

impl Sheet {
    pub fn is_secret(&self, slot: Slot) -> bool {
        matches!(slot, Slot::Answer(question) if self.question(question).format() == Some(Format::Secret))
    }

    /// Whether the user can type there. A secret's question has no other place for text, where the secret could land,
    /// and a comment stays within one file.
    pub fn takes_typing(&self, slot: Slot) -> bool {
        let is_beside_secret =
            |question: usize| slot != Slot::Answer(question) && self.is_secret(Slot::Answer(question));
        let spans_files = || matches!(slot, Slot::Comment(question, from, to) if self.document(question).is_some_and(|it| !it.is_in_one_file(&(from..=to))));
        // Text that an older version has put there can still be edited.
        self.has_slot(slot)
            && !(self.text(slot).is_empty() && (slot.question().is_some_and(is_beside_secret) || spans_files()))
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
    pub fn secret(&self, question: usize) -> Option<&str> {
        let slot = Slot::Answer(question);
        let (whole, trimmed) = (self.text(slot), self.text(slot).trim());
        let text = if self.marks(question).is_verbatim || trimmed.contains('\n') { whole } else { trimmed };
        (self.is_secret(slot) && self.is_shown(question) && !self.is_delegated(question) && !text.is_empty())
            .then_some(text)
    }

    /// Lets a result have a secret.
    pub fn disclose(&mut self, question: usize, handover: Handover) {
        let text = self.text(Slot::Answer(question)).to_owned();
        self.secrets.insert(question, Secret { text, handover: Some(handover) });
    }

    pub fn disclosure(&self, question: usize) -> Option<Disclosure<'_>> {
        match self.secrets.get(&question)?.handover.as_ref()? {
            Handover::Text => self.secret(question).map(Disclosure::Text),
            Handover::File(file) => Some(Disclosure::File(file)),
            Handover::Expired => Some(Disclosure::Expired),
        }
    }

    /// Stores an editor's text, where that kind of text is kept.
    pub(super) fn store_text(&mut self, slot: Slot, text: &str) {
        match slot {
            Slot::Answer(question) if self.is_secret(slot) => {
                self.secrets.insert(question, Secret { text: text.to_owned(), handover: None });
            }
            _ => self.answers.set_text(slot, text),
        }
    }
}
