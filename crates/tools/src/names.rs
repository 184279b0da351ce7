//! Finds questions and options by what a caller calls them.

use std::collections::HashMap;

use askform_core::{Choice, Label};

use crate::prose::quoted;

const NAMES_IN_ERRORS: usize = 8;

/// Finds a choice by its value, else its label: as given, then as shown, then in any case.
pub(crate) struct Names {
    index: HashMap<(u8, String), usize>,
}

impl Names {
    pub(crate) fn new(choices: &[Choice]) -> Self {
        let numbered = || choices.iter().enumerate().rev();
        let names = numbered()
            .map(|(index, choice)| (&choice.label, index))
            .chain(numbered().map(|(index, choice)| (&choice.value, index)));
        Self { index: names.flat_map(|(name, index)| spellings(name.given(), name).map(|key| (key, index))).collect() }
    }

    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        let shown = Label::new(name);
        let as_word = match &*shown {
            "true" => "yes",
            "false" => "no",
            other => other,
        };
        spellings(name, &shown).iter().chain([&(2, as_word.to_owned())]).find_map(|key| self.index.get(key).copied())
    }
}

fn spellings(given: &str, shown: &str) -> [(u8, String); 3] {
    [(0, given.to_owned()), (1, shown.to_owned()), (2, shown.to_lowercase())]
}

/// Keeps letters, digits, `_`, `-` and `.`, and joins what is left with `_`.
pub(crate) fn clean_id(id: &str) -> String {
    let id = Label::new(id);
    let parts = id.split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_")
}

/// Finds an id as it stands, or as it was before cleaning.
pub(crate) fn find_id<'a>(ids: &(impl Iterator<Item = &'a Label> + Clone), id: &str) -> Option<usize> {
    [id.to_owned(), clean_id(id)]
        .iter()
        .find_map(|id| ids.clone().position(|known| known.given() == id || **known == **id))
}

pub(crate) fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a Label>) -> String {
    let more = (names.len() > NAMES_IN_ERRORS).then(|| "…".to_owned());
    let listed: Vec<String> = names.take(NAMES_IN_ERRORS).map(|name| quoted(name, 30)).chain(more).collect();
    if listed.is_empty() { "none".into() } else { listed.join(", ") }
}
