//! Notices when forms come and end, at the cost of reading one small file.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use askform_session::Listing;
use serde_json::Value;

use crate::config::{Config, variable};

/// An asker that is killed may not get to say that it has posted.
const READ_ALL_EVERY: Duration = Duration::from_secs(30);

pub(super) struct Watcher {
    stamp: Value,
    known: HashSet<String>,
    read_at: Instant,
}

impl Watcher {
    pub(super) fn start(config: &Config) -> (Self, Listing) {
        crate::watch::folder(config.inbox.home());
        let mut watcher = Self { stamp: Value::Null, known: HashSet::new(), read_at: Instant::now() };
        let listing = watcher.list(config);
        watcher.known = ids(&listing);
        (watcher, listing)
    }

    pub(super) fn next_look() -> Instant {
        Instant::now() + crate::watch::LOOK_EVERY
    }

    pub(super) fn is_stale(&self, config: &Config) -> bool {
        crate::watch::take_change();
        self.read_at.elapsed() >= READ_ALL_EVERY || config.inbox.stamp() != self.stamp
    }

    /// The listing, and what to write to the terminal if a form has come. Its asker runs the `notify` program.
    pub(super) fn read(&mut self, config: &Config) -> (Listing, String) {
        let listing = self.list(config);
        let mut arrivals = listing.waiting.iter().filter(|entry| !self.known.contains(&entry.id));
        let notification = arrivals.find_map(|entry| entry.notification(&config.settings, config.lang, variable));
        let arrival = notification.map(|it| it.sequence + if config.settings.bell { "\x07" } else { "" });
        self.known = ids(&listing);
        (listing, arrival.unwrap_or_default())
    }

    fn list(&mut self, config: &Config) -> Listing {
        (self.stamp, self.read_at) = (config.inbox.stamp(), Instant::now());
        config.inbox.listing()
    }
}

fn ids(listing: &Listing) -> HashSet<String> {
    listing.waiting.iter().map(|entry| entry.id.clone()).collect()
}
