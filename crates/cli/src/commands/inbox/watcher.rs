//! Notices when forms come and end, at the cost of reading one small file.

use std::collections::HashSet;
use std::time::Instant;

use askform_session::{Lister, Listing, StoreError};

use crate::config::{Config, variable};

pub(super) struct Watcher {
    pub lister: Lister,
    known: HashSet<String>,
}

impl Watcher {
    pub(super) fn start(config: &Config) -> (Self, Result<Listing, StoreError>) {
        crate::watch::folder(config.inbox.home());
        let mut lister = Lister::new(config.inbox.clone());
        let listing = lister.list();
        (Self { lister, known: listing.as_ref().map(ids).unwrap_or_default() }, listing)
    }

    pub(super) fn next_look() -> Instant {
        Instant::now() + crate::watch::LOOK_EVERY
    }

    pub(super) fn is_stale(&self) -> bool {
        crate::watch::take_change();
        self.lister.is_stale()
    }

    /// The listing, and what to write to the terminal if a form has come. Its asker runs the `notify` program.
    pub(super) fn read(&mut self, config: &Config) -> (Result<Listing, StoreError>, String) {
        let listing = match self.lister.list() {
            Ok(listing) => listing,
            failure => return (failure, String::new()),
        };
        let mut arrivals = listing.waiting.iter().filter(|entry| !self.known.contains(&entry.id));
        let notification = arrivals.find_map(|entry| entry.notification(&config.settings, config.lang, variable));
        let arrival = notification.map(|it| it.sequence + if config.settings.bell { "\x07" } else { "" });
        self.known = ids(&listing);
        (Ok(listing), arrival.unwrap_or_default())
    }
}

fn ids(listing: &Listing) -> HashSet<String> {
    listing.waiting.iter().map(|entry| entry.id.clone()).collect()
}
