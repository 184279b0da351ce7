//! Tells whether a tab has seen all that the form holds.

use std::collections::BTreeMap;

use askform_core::{Answers, Writer};

pub(super) struct Version {
    /// The first that this server has given out. It is random, so that another server's is not taken for one of these.
    first: u32,
    pub current: u32,
    answers: Answers,
    /// The version that each tab's latest change has led to. `None` stands for the other surfaces.
    changed: BTreeMap<Option<Writer>, u32>,
}

impl Version {
    pub(super) fn new(random: u32, answers: &Answers) -> Self {
        Self { first: random / 2, current: random / 2, answers: answers.clone(), changed: BTreeMap::new() }
    }

    /// Counts up if the answers have changed.
    pub(super) fn note(&mut self, by: Option<Writer>, answers: &Answers) {
        if self.answers != *answers {
            (self.current, self.answers) = (self.current + 1, answers.clone());
            self.changed.insert(by, self.current);
        }
    }

    /// Whether nobody but this tab has changed anything since it had that version.
    pub(super) fn is_known_to(&self, tab: Writer, seen: u32) -> bool {
        (self.first..=self.current).contains(&seen)
            && self.changed.iter().all(|(&by, &at)| by == Some(tab) || at <= seen)
    }
}
