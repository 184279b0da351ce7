//! All that the inbox holds, for a list of it.

use askform_core::Lang;
use serde_json::{Value, json};

use super::entry::{Entry, STAMP};
use super::files::{Ended, Waiting};
use super::folder::{Inbox, StoreError};

/// How many of the forms that have ended are listed, besides those that hold work which was never sent.
const RECENT: usize = 30;

#[derive(Default)]
pub struct Listing {
    /// Oldest first.
    pub waiting: Vec<Entry>,
    /// Work on forms that only their own command can take up again. Newest first.
    pub drafts: Vec<Entry>,
    /// The last to end comes first.
    pub ended: Vec<(Entry, Ended)>,
    pub errors: Vec<StoreError>,
}

impl Inbox {
    /// Differs from its last value once a form has come or ended.
    pub fn stamp(&self) -> Value {
        self.read(STAMP).ok().flatten().unwrap_or_default()
    }

    pub fn listing(&self) -> Listing {
        let mut listing = Listing::default();
        for id in self.names("forms") {
            if let Err(error) = self.entry(&id).and_then(|entry| entry.map_or(Ok(()), |entry| listing.add(entry))) {
                listing.errors.push(error);
            }
        }
        listing.ended.sort_by_key(|(_, ending)| std::cmp::Reverse(ending.ended_at));
        let older = listing.ended.split_off(RECENT.min(listing.ended.len()));
        listing.ended.extend(older.into_iter().filter(|(entry, _)| entry.has_unsent_work()));
        listing
    }
}

impl Listing {
    fn add(&mut self, entry: Entry) -> Result<(), StoreError> {
        match (entry.ending()?, entry.info.origin.waiting) {
            (ending, Waiting::Private) => {
                if (ending.is_some() || entry.is_orphan()) && entry.has_unsent_work() {
                    self.drafts.insert(0, entry);
                }
            }
            (Some(ending), _) => self.ended.push((entry, ending)),
            (None, _) => self.waiting.push(entry),
        }
        Ok(())
    }
}

impl Entry {
    /// What `askform inbox --json` prints for it.
    pub fn outline(&self) -> Value {
        let (info, origin) = (&self.info, &self.info.origin);
        json!({
            "id": self.id,
            "title": info.title,
            "agent": origin.agent,
            "cwd": origin.cwd,
            "createdAt": timestamp(info.created_at),
            "questions": info.questions,
            "askerGone": self.is_orphan(),
        })
    }

    /// How long ago that time was, in a few columns.
    pub fn since(&self, time: u64, lang: Lang) -> String {
        match self.inbox.now().saturating_sub(time) / 60_000 {
            0 => lang.text("inbox.now").to_owned(),
            minutes @ 1..60 => lang.fill("inbox.minutes", &[("n", &minutes)]),
            minutes @ 60..2880 => lang.fill("inbox.hours", &[("n", &(minutes / 60))]),
            minutes => lang.fill("inbox.days", &[("n", &(minutes / 1440))]),
        }
    }
}

/// RFC 3339, in UTC.
pub(crate) fn timestamp(ms: u64) -> String {
    const END_OF_9999: u64 = 253_402_300_799_999;
    let time = std::time::UNIX_EPOCH + std::time::Duration::from_millis(ms.min(END_OF_9999));
    humantime::format_rfc3339_millis(time).to_string()
}
