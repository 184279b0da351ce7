//! Texts that were set aside because another window's text took their place. They are never sent, and can be put back.

use super::answers::{Answers, Aside};
use super::changes::{changed_slots, checksum};
use super::edit::Edit;
use crate::{Sheet, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetAside<'a> {
    pub slot: Slot,
    pub id: u32,
    pub text: &'a str,
}

impl SetAside<'_> {
    pub fn put_back(self) -> Edit {
        Edit::PutBack { slot: self.slot, id: self.id }
    }
}

impl Answers {
    /// Gives its id, which the same text has in every window. Blank text is not worth keeping.
    pub(super) fn set_aside(&mut self, slot: Slot, text: &str, writer: Option<u32>) -> Option<u32> {
        let id = Some(checksum(text)).filter(|_| !text.trim().is_empty())?;
        self.aside.insert((slot, id), Aside { text: text.into(), writer });
        Some(id)
    }
}

impl Sheet {
    pub fn set_aside(&self) -> impl Iterator<Item = SetAside<'_>> {
        let all = self.answers.aside.iter().map(|(&(slot, id), aside)| SetAside { slot, id, text: &aside.text });
        all.filter(|aside| aside.text != self.text(aside.slot))
    }

    /// The one to offer of those in this slot. Putting each back in turn leads through all of them.
    pub fn next_aside(&self, slot: Slot) -> Option<SetAside<'_>> {
        let asides: Vec<_> = self.set_aside().filter(|aside| aside.slot == slot).collect();
        let current = if asides.len() > 1 { checksum(self.text(slot)) } else { 0 };
        asides.into_iter().min_by_key(|aside| aside.id.wrapping_sub(current))
    }

    /// The text that stood there is set aside in its turn.
    pub(super) fn put_back(&mut self, slot: Slot, id: u32) {
        let Some(aside) = self.answers.aside.remove(&(slot, id)) else { return };
        if let Some(text) = self.own_text(slot).map(|_| self.text(slot).to_owned()) {
            self.answers.set_aside(slot, &text, None);
        }
        self.write(slot, &aside.text);
    }

    /// As [`Self::back_to`], where the texts that it replaces were typed somewhere else.
    pub fn back_to_keeping_texts(&self, answers: &Answers) -> Edit {
        let mut kept = answers.clone();
        kept.aside.extend(self.answers.aside.clone());
        for slot in changed_slots(answers, &self.answers).into_iter().filter(|slot| !matches!(slot, Slot::Images(_))) {
            kept.set_aside(slot, self.own_text(slot).unwrap_or(""), None);
        }
        self.back_to(&kept)
    }

    /// What the user typed here that `sent` does not have in the same place, whether it stands or is set aside.
    pub fn typed_beyond(&self, sent: &Self) -> Vec<&str> {
        let standing = changed_slots(&sent.answers, &self.answers).into_iter();
        let standing = standing.filter_map(|slot| Some((slot, self.own_text(slot)?)));
        let typed = standing.chain(self.set_aside().map(|aside| (aside.slot, aside.text)));
        typed.filter(|&(slot, text)| text.trim() != sent.text(slot).trim()).map(|(_, text)| text).collect()
    }
}
