//! One option, as its author wrote it.

use super::cues;
use super::sentences::{labelled, plain, sentences};
use super::words::Words;

const LONG_LABEL: usize = 70;

#[derive(Default)]
pub(super) struct Offer {
    pub key: String,
    pub label: String,
    pub description: String,
    pub details: String,
    pub is_recommended: bool,
    /// By a mark, and not by a word in its sentence.
    pub is_starred: bool,
}

impl Offer {
    pub(super) fn new(key: &str, text: &str, details: String) -> Self {
        let whole = plain(text);
        let words = Words::of(&whole);
        let is_starred = has_star(&whole);
        let is_recommended = is_starred
            || (words.has(cues::RECOMMENDING)
                && !words.has(&[" not recommended ", " recommended for ", " recommendations ", "不推荐", "非推奨"]));
        // A mark before the name is not the name.
        let name = whole.strip_prefix("(Recommended)").map(|rest| rest.trim_start_matches([':', '`', ' ']));
        let (text, whole) = name.map_or((text, &*whole), |name| (name, name));
        let split = || {
            let at = whole
                .find(" (")
                .or_else(|| Some(sentences(whole).first()?.range.end))
                .filter(|_| whole.chars().count() > LONG_LABEL)?;
            Some((whole[..at].to_owned(), whole[at..].trim().to_owned()))
        };
        let (label, description) = labelled(text).or_else(split).unwrap_or((whole.to_owned(), String::new()));
        let label = label
            .trim_end_matches(", or")
            .trim_end_matches(", OR")
            .trim_end_matches(['?', '？', ',', ';'])
            .replace(['`', '⭐', '★'], "")
            .trim()
            .to_owned();
        Self {
            key: key.to_owned(),
            label: if label.is_empty() { key.to_owned() } else { label },
            description,
            details,
            is_recommended,
            is_starred,
        }
    }
}

/// Whether it has a mark that says to take it.
pub(super) fn has_star(text: &str) -> bool {
    let lower = text.to_lowercase().replace('*', "");
    ["⭐", "★", "(default)", "[default]", "(recommended", "[recommended", "← recommended"]
        .iter()
        .any(|mark| lower.contains(mark))
}
