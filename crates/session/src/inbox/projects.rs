//! Tells apart the projects in a list whose folders have the same name.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::Entry;

/// For each folder whose name another has too: as much of its path's end as is its own.
#[derive(Clone, Default)]
pub struct Projects(BTreeMap<String, String>);

impl Projects {
    pub(super) fn of<'a>(entries: impl Iterator<Item = &'a Entry>) -> Self {
        let mut folders: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for origin in entries.map(|entry| &entry.info.origin) {
            folders.entry(origin.project()).or_default().insert(&origin.cwd);
        }
        let named = |folder: &str, all: &BTreeSet<&str>| {
            let mut ends = folder.rmatch_indices('/').map(|(at, _)| &folder[at..]);
            let own = ends.find(|end| all.iter().all(|other| *other == folder || !other.ends_with(end)));
            (folder.to_owned(), own.map_or(folder, |end| &end[1..]).to_owned())
        };
        let shared = folders.values().filter(|all| all.len() > 1);
        Self(shared.flat_map(|all| all.iter().map(move |folder| named(folder, all))).collect())
    }

    /// The agent and its project.
    pub fn asker(&self, Entry { info, .. }: &Entry) -> String {
        self.0.get(&info.origin.cwd).map_or_else(|| info.asker(), |project| info.asker_in(project))
    }
}
