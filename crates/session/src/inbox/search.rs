//! Finds past decisions by their words.

use std::collections::BTreeMap;

use askform_core::{Label, Lang, Slot, shorten};

use super::entry::Entry;
use super::files::Waiting;
use super::folder::{Inbox, StoreError};
use super::listing::{Listing, Past};
use super::projects::Projects;

/// One step reads this many forms at most, so that no key waits for the rest.
const FORMS_READ: usize = 150;
const MOST_FOUND: usize = 100;
const LINE_LENGTH: usize = 1000;

pub struct Search {
    inbox: Inbox,
    lang: Lang,
    /// What each form that has ended says. It is empty for one that was not answered.
    read: BTreeMap<String, Said>,
}

#[derive(Default)]
struct Said {
    /// Its title and asker.
    about: String,
    /// Each question with its answer.
    lines: Vec<String>,
}

impl Search {
    pub fn new(inbox: Inbox, lang: Lang) -> Self {
        Self { inbox, lang, read: BTreeMap::new() }
    }

    /// The answered forms that have all these words, newest first. `has_more` says that another step may find more.
    pub fn step(&mut self, query: &str) -> Result<Listing, StoreError> {
        let query = query.to_lowercase();
        let words: Vec<&str> = query.split_whitespace().collect();
        let (mut listing, mut left) = (Listing::default(), FORMS_READ);
        for id in self.inbox.names("forms")?.into_iter().rev() {
            if !self.read.contains_key(&id) {
                if !matches!(self.inbox.ended_at(&id), Ok(Some(_))) {
                    continue;
                }
                listing.has_more = left == 0;
                if listing.has_more {
                    break;
                }
                left -= 1;
                let said = self.inbox.entry(&id).ok().flatten().and_then(|entry| entry.said(self.lang));
                self.read.insert(id.clone(), said.unwrap_or_default());
            }
            listing.ended.extend(self.read[&id].line_with(&words).and_then(|line| self.past(&id, line)));
            if listing.ended.len() == MOST_FOUND {
                break;
            }
        }
        listing.projects = Projects::of(listing.ended.iter().map(|past| &past.entry));
        Ok(listing)
    }

    fn past(&self, id: &str, line: &str) -> Option<Past> {
        let entry = self.inbox.entry(id).ok()??;
        let ended_at = entry.ending().ok()??.ended_at;
        Some(Past { entry, ended_at, is_answer: true, found: Some(line.to_owned()) })
    }
}

impl Said {
    fn line_with(&self, words: &[&str]) -> Option<&str> {
        let has_all = |line: &&String| {
            let line = line.to_lowercase();
            words.iter().all(|word| line.contains(word) || self.about.contains(word))
        };
        self.lines.iter().find(has_all).map(String::as_str)
    }
}

impl Entry {
    fn said(&self, lang: Lang) -> Option<Said> {
        let ended = self.ending().ok()?.filter(|it| it.is_answer() && self.info.origin.waiting != Waiting::Private)?;
        let sent = self.answers(ended, self.asked().ok()?.sheet(), false).as_sent();
        let answer = |index| {
            format!("{} → {}", shorten(&sent.question(index).prompt, LINE_LENGTH / 4), sent.recap(index).in_words(lang))
        };
        let lines = sent.shown().map(answer).chain(sent.written(Slot::Additional).map(|text| format!("✎ {text}")));
        let lines = lines.map(|line| Label::new(&shorten(&line, LINE_LENGTH)).to_string()).collect();
        Some(Said { about: format!("{} {}", self.info.title, self.info.asker()).to_lowercase(), lines })
    }
}
