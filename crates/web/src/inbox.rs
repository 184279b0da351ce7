//! The inbox, as the inbox's page lists it.

use askform_core::{Label, Lang};
use askform_session::{Entry, Inbox};

use crate::wire::{InboxList, Listed};

pub(crate) fn list(inbox: &Inbox, lang: Lang, is_shown: &dyn Fn(&Entry) -> bool) -> InboxList {
    let listing = inbox.listing();
    let listed = |entry: &Entry, time: u64, remark: Option<&str>| {
        let about =
            [entry.info.asker(), entry.since(time, lang)].into_iter().chain(remark.map(|key| lang.text(key).into()));
        let title = Label::new(&entry.info.title).to_string();
        is_shown(entry).then(|| Listed { id: entry.id.clone(), title, about: about.collect::<Vec<_>>().join(" · ") })
    };
    let waiting = listing.waiting.iter();
    let waiting: Vec<_> = waiting
        .filter_map(|entry| listed(entry, entry.info.created_at, entry.is_orphan().then_some("inbox.gone")))
        .collect();
    let ended = listing.ended.iter().filter_map(|(entry, ending)| {
        listed(entry, ending.ended_at, Some(if ending.is_answer() { "inbox.answered" } else { "inbox.closed" }))
    });
    InboxList {
        waiting: waiting.len(),
        groups: vec![(lang.text("inbox.waiting").into(), waiting), (lang.text("inbox.recent").into(), ended.collect())],
        errors: listing.errors.iter().map(ToString::to_string).collect(),
    }
}
