//! The inbox, as the inbox's page lists it.

use askform_core::{Label, Lang};
use askform_session::{Entry, Listing, StoreError};

use crate::wire::{InboxList, Listed};

pub(crate) fn list(listing: &Result<Listing, StoreError>, lang: Lang, is_shown: &dyn Fn(&Entry) -> bool) -> InboxList {
    let listing = match listing {
        Ok(listing) => listing,
        Err(error) => {
            return InboxList {
                groups: Vec::new(),
                waiting: None,
                has_more: false,
                is_searching: false,
                errors: vec![error.to_string()],
            };
        }
    };
    let ended = listing.ended.iter().filter(|past| is_shown(&past.entry));
    let ended: Vec<_> = ended
        .map(|past| Listed {
            found: past.found.clone(),
            ..listed(listing, &past.entry, past.ended_at, Some(past.state(lang)), lang)
        })
        .collect();
    let waiting = waiting(listing, lang, is_shown);
    InboxList {
        waiting: Some(waiting.len()),
        has_more: listing.has_more && ended.len() == listing.ended.len(),
        is_searching: false,
        groups: vec![(lang.text("inbox.waiting").into(), waiting), (lang.text("inbox.recent").into(), ended)],
        errors: listing.errors.iter().map(ToString::to_string).collect(),
    }
}

pub(crate) fn waiting(listing: &Listing, lang: Lang, is_shown: &dyn Fn(&Entry) -> bool) -> Vec<Listed> {
    let gone = |entry: &Entry| entry.is_orphan().then(|| lang.text("inbox.gone").to_owned());
    let shown = listing.waiting.iter().filter(|entry| is_shown(entry));
    shown.map(|entry| listed(listing, entry, entry.info.created_at, gone(entry), lang)).collect()
}

fn listed(listing: &Listing, entry: &Entry, time: u64, state: Option<String>, lang: Lang) -> Listed {
    let about: Vec<String> =
        [listing.projects.asker(entry), entry.since(time, lang)].into_iter().chain(state).collect();
    Listed {
        id: entry.id.clone(),
        title: Label::new(&entry.info.title).to_string(),
        about: about.join(" · "),
        found: None,
    }
}
