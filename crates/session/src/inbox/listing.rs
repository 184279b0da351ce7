//! What the inbox holds, for a list of it. A form that has ended costs one look at its name until it is shown.

use std::collections::BTreeMap;

use askform_core::Lang;
use serde_json::Value;

use super::entry::{CHANGE_MARK, Entry};
use super::files::Waiting;
use super::folder::{Inbox, StoreError};
use super::projects::Projects;

/// How many more of the forms that have ended are listed at a time.
const PAGE: usize = 30;
/// A process that is killed may not get to say that it has posted or ended a form.
const READ_AGAIN_MS: u64 = 30_000;

#[derive(Default)]
pub struct Listing {
    /// Those that block their asker come first, and the oldest first among each.
    pub waiting: Vec<Entry>,
    /// Work on forms that only their own command can take up again. Newest first.
    pub drafts: Vec<Entry>,
    /// The last to end comes first.
    pub ended: Vec<Past>,
    /// Whether more have ended than are listed.
    pub has_more: bool,
    pub errors: Vec<StoreError>,
    pub projects: Projects,
}

pub struct Past {
    pub entry: Entry,
    pub ended_at: u64,
    pub is_answer: bool,
    /// The question and answer by which a search has found it.
    pub found: Option<String>,
}

/// Lists the inbox again and again, and reads only what it has not read before.
pub struct Lister {
    inbox: Inbox,
    /// How many ended forms it lists.
    limit: usize,
    /// When each form that has an ending got it.
    ended_at: BTreeMap<String, u64>,
    /// Those of the last listing.
    entries: BTreeMap<String, Entry>,
    /// The change mark and the time at the last listing.
    listed: Option<(Value, u64)>,
    /// When the oldest of the entries was read. Its files may have been damaged since.
    read_at: u64,
}

impl Inbox {
    pub fn listing(&self) -> Result<Listing, StoreError> {
        Lister::new(self.clone()).list()
    }

    /// Every form that others may see, oldest first. Each is read when it is reached.
    pub fn all(&self) -> Result<impl Iterator<Item = Result<Entry, StoreError>>, StoreError> {
        let entries = self.names("forms")?.into_iter().filter_map(|id| self.entry(&id).transpose());
        Ok(entries.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.info.origin.waiting == Waiting::Private)))
    }

    fn change_mark(&self) -> Value {
        self.read(CHANGE_MARK).ok().flatten().unwrap_or_default()
    }
}

impl Lister {
    pub fn new(inbox: Inbox) -> Self {
        Self { inbox, limit: PAGE, ended_at: BTreeMap::new(), entries: BTreeMap::new(), listed: None, read_at: 0 }
    }

    /// Whether the last listing may be out of date. It costs the reading of one small file.
    pub fn is_stale(&self) -> bool {
        self.listed.as_ref().is_none_or(|(mark, at)| {
            self.inbox.now().abs_diff(*at) >= READ_AGAIN_MS || *mark != self.inbox.change_mark()
        })
    }

    /// Has the next listing go on for some way past this many ended forms.
    pub fn reach_past(&mut self, count: usize) {
        if count.saturating_add(PAGE) > self.limit {
            (self.limit, self.listed) = (count.saturating_add(PAGE), None);
        }
    }

    /// It fails if the folder of forms cannot be listed.
    pub fn list(&mut self) -> Result<Listing, StoreError> {
        self.listed = None;
        let (listed, ids) = ((self.inbox.change_mark(), self.inbox.now()), self.inbox.names("forms")?);
        if listed.1.abs_diff(self.read_at) >= READ_AGAIN_MS {
            (self.entries, self.read_at) = (BTreeMap::new(), listed.1);
        }
        let (mut listing, mut known) = (Listing::default(), std::mem::take(&mut self.entries));
        let (mut open, mut ended) = (Vec::new(), Vec::new());
        for id in &ids {
            match self.ended_at.get(id).map_or_else(|| self.inbox.ended_at(id), |&at| Ok(Some(at))) {
                Ok(Some(at)) => ended.push((at, id)),
                Ok(None) => open.push(id),
                Err(error) => listing.errors.push(error),
            }
        }
        for &(at, id) in &ended {
            if !self.ended_at.contains_key(id) {
                self.ended_at.insert(id.clone(), at);
            }
        }
        // The ids are in order already, and stay so where two have one time.
        ended.sort_by_cached_key(|&(at, _)| at);
        let mut add = |id: &String, listing: &mut Listing| match known
            .remove(id)
            .map_or_else(|| self.inbox.entry(id), |it| Ok(Some(it)))
        {
            Ok(Some(entry)) => listing.add(self.entries.entry(id.clone()).or_insert(entry)),
            Ok(None) => {}
            Err(error) => listing.errors.push(error),
        };
        for id in open {
            add(id, &mut listing);
        }
        while listing.ended.len() < self.limit
            && let Some((_, id)) = ended.pop()
        {
            add(id, &mut listing);
        }
        listing.projects = Projects::of(self.entries.values());
        listing.has_more = !ended.is_empty();
        let is_blocking = |entry: &Entry| entry.info.origin.waiting == Waiting::Blocking && !entry.is_orphan();
        listing.waiting.sort_by_cached_key(|entry| entry.info.created_at);
        listing.waiting.sort_by_cached_key(|entry| u64::from(!is_blocking(entry)));
        listing.drafts.sort_by_cached_key(|entry| u64::MAX - entry.info.created_at);
        listing.ended.sort_by_cached_key(|past| u64::MAX - past.ended_at);
        // A failure that may pass is tried again at the next look.
        self.listed = Some(listed).filter(|_| !listing.errors.iter().any(StoreError::may_pass));
        Ok(listing)
    }
}

impl Listing {
    fn add(&mut self, entry: &Entry) {
        let ending = match entry.ending() {
            Ok(ending) => ending,
            Err(error) => {
                // A form whose ending is damaged waits again, with its draft.
                let waits = matches!(error, StoreError::Damaged { .. }) && !entry.has_ended();
                self.errors.push(error);
                if !waits {
                    return;
                }
                None
            }
        };
        match (ending, entry.info.origin.waiting) {
            (_, Waiting::Private) if (ending.is_some() || entry.is_orphan()) && entry.has_unsent_work() => {
                self.drafts.push(entry.clone());
            }
            (_, Waiting::Private) => {}
            (Some(ended), _) => {
                self.ended.push(Past {
                    entry: entry.clone(),
                    ended_at: ended.ended_at,
                    is_answer: ended.is_answer(),
                    found: None,
                });
            }
            (None, _) => self.waiting.push(entry.clone()),
        }
    }
}

impl Past {
    /// What has become of it, in a few words.
    pub fn state(&self, lang: Lang) -> String {
        if self.is_answer {
            self.entry.describe(self.entry.delivery(), lang)
        } else {
            lang.text("inbox.closed").to_owned()
        }
    }
}

impl Entry {
    /// How long ago that time was, in a few columns.
    pub fn since(&self, time: u64, lang: Lang) -> String {
        lang.age(self.inbox.now().saturating_sub(time))
    }
}
