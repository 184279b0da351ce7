//! The inbox, as the front page lists it.

use askform_contracts::internal::{Entry, Inbox};
use askform_form::{Label, Lang};

use crate::wire::{Front, Listed};

pub(crate) fn list(inbox: &Inbox, lang: Lang, is_shown: &dyn Fn(&Entry) -> bool) -> Front {
    let listing = inbox.listing();
    let listed = |entry: &Entry, time: u64, remark: Option<&str>| {
        let about =
            [entry.cover.asker(), entry.since(time, lang)].into_iter().chain(remark.map(|key| lang.text(key).into()));
        let title = Label::new(&entry.cover.title).to_string();
        is_shown(entry).then(|| Listed { id: entry.id.clone(), title, about: about.collect::<Vec<_>>().join(" · ") })
    };
    let waiting = listing.waiting.iter();
    let waiting: Vec<_> = waiting
        .filter_map(|entry| listed(entry, entry.cover.created_at, entry.is_orphan().then_some("inbox.gone")))
        .collect();
    let ended = listing.ended.iter().filter_map(|(entry, ending)| {
        listed(entry, ending.ended_at, Some(if ending.is_answer() { "inbox.answered" } else { "inbox.closed" }))
    });
    Front {
        waiting: waiting.len(),
        groups: vec![(lang.text("inbox.waiting").into(), waiting), (lang.text("inbox.recent").into(), ended.collect())],
        faults: listing.faults.iter().map(ToString::to_string).collect(),
    }
}
