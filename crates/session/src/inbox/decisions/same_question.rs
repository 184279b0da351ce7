//! Whether a question is one that was asked before. A wrong hint is worse than none, so any doubt says no.

use std::collections::BTreeSet;

use askform_core::{Lang, yes_or_no};

/// They do not change what a question is about.
const FILLERS: [&str; 25] = [
    "a", "an", "the", "i", "we", "you", "me", "us", "my", "our", "your", "should", "shall", "would", "will", "do",
    "does", "want", "like", "prefer", "be", "to", "is", "are", "please",
];
/// Beside options that name the candidates, these only ask for one of them.
const CHOOSING: [&str; 33] = [
    "which", "what", "where", "how", "for", "in", "of", "on", "as", "with", "or", "use", "used", "choose", "pick",
    "go", "one", "option", "approach", "way", "kind", "store", "stored", "storing", "storage", "keep", "kept", "hold",
    "put", "live", "backend", "database", "library",
];
/// What these stand for is outside the question, and may be something else today.
const POINTING: [&str; 9] = ["this", "these", "that", "those", "it", "them", "here", "above", "following"];

/// A question, as it is compared.
pub(super) struct Wording {
    words: Vec<String>,
    labels: BTreeSet<String>,
    /// What it is about, less the asking and the options' own names.
    pub subject: String,
}

impl Wording {
    pub(super) fn new<'a>(question: &str, labels: impl Iterator<Item = &'a str>) -> Self {
        let labels: BTreeSet<String> = labels.map(plain_label).collect();
        let (mut words, names) = (words(question), labels.iter().flat_map(|label| words(label)).collect::<Vec<_>>());
        words.retain(|word| !FILLERS.contains(&&**word));
        let own = words.iter().filter(|word| !CHOOSING.contains(&word.as_str()) && !names.contains(word));
        let subject: BTreeSet<&str> = own.map(|word| word.strip_suffix('s').unwrap_or(word)).collect();
        Self { subject: Vec::from_iter(subject).join(" "), words, labels }
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let shared = self.labels.intersection(&other.labels).filter(|label| yes_or_no(label).is_none()).count();
        let has_same_options = shared >= 2 && 2 * shared >= self.labels.len().max(other.labels.len());
        if self.words.iter().chain(&other.words).any(|word| POINTING.contains(&&**word)) {
            return false;
        }
        if self.words == other.words {
            // "Proceed?" names no subject. A script with no spaces has one long word.
            let names_subject =
                self.words.len() > 1 || self.words.concat().chars().filter(|c| !c.is_ascii()).count() > 7;
            return names_subject && (self.labels == other.labels || shared > 0);
        }
        has_same_options && !self.subject.is_empty() && self.subject == other.subject
    }
}

/// An option's name, whichever of them is recommended today.
pub(super) fn plain_label(label: &str) -> String {
    let name = label.rsplit_once(['(', '（']).filter(|_| Lang::marks_as_recommended(label));
    name.map_or(label, |(name, _)| name).trim().to_lowercase()
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"+#".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
