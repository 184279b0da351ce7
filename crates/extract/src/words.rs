//! Text as cues are looked for in it.

use super::cues;

/// A text in lower case, with a single space around every word and nothing else.
pub(super) struct Words(String);

impl Words {
    pub(super) fn of(text: &str) -> Self {
        const READ: usize = 600;
        let mut words = String::with_capacity(text.len().min(READ) + 2);
        words.push(' ');
        for c in text.chars().take(READ).chain([' ']) {
            if c.is_ascii_alphanumeric() {
                words.push(c.to_ascii_lowercase());
            } else if c.is_alphanumeric() {
                words.extend(c.to_lowercase());
            } else if !words.ends_with(' ') {
                words.push(' ');
            }
        }
        Self(words)
    }

    pub(super) fn has(&self, cues: &[&str]) -> bool {
        cues.iter().any(|cue| self.0.contains(cue))
    }

    pub(super) fn starts(&self, cues: &[&str]) -> bool {
        cues.iter().any(|cue| self.0.starts_with(cue))
    }

    /// Whether it has one of these names and then the key, as in "option b" or "方案二".
    pub(super) fn has_after(&self, names: &[&str], key: &str) -> bool {
        self.0.match_indices(key).any(|(at, _)| {
            let (before, is_whole) = (&self.0[..at], self.0[at + key.len()..].starts_with(' '));
            let before = before.strip_suffix(' ').filter(|_| is_whole).unwrap_or(before);
            names.iter().any(|name| before.ends_with(name))
        })
    }

    pub(super) fn count(&self) -> usize {
        self.0.split_whitespace().count()
    }

    pub(super) fn is_one_of(&self, phrases: &[&str]) -> bool {
        phrases.contains(&self.0.trim())
    }

    pub(super) fn starts_with(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0)
    }

    /// How many of its words the other has too. The shortest say too little to count.
    pub(super) fn shared_with(&self, other: &Self) -> usize {
        let is_telling = |word: &&str| word.len() > 2 && !["the", "and", "for", "with", "use"].contains(word);
        let own = self.0.split_whitespace().filter(is_telling);
        own.filter(|word| other.0.split(' ').any(|it| stem(it) == stem(word))).count()
    }

    /// Whether it asks with no need of a question mark.
    pub(super) fn is_request(&self) -> bool {
        // "Choose 1-4" and "Pick A/B/C" name the keys.
        let names_keys = self.starts(&[" choose ", " pick ", " select "]) && self.has(&[" 1 ", " a b "]);
        self.has(cues::REQUESTS) || self.starts(cues::IMPERATIVES) || names_keys
    }

    pub(super) fn contains(&self, other: &Self) -> bool {
        self.0.contains(&other.0)
    }
}

/// "Poll", of "polling" and "polls".
fn stem(word: &str) -> &str {
    let cut = ["ing", "ed", "s"].iter().find_map(|ending| word.strip_suffix(ending)).filter(|stem| stem.len() > 2);
    let stem = cut.unwrap_or(word).trim_end_matches('e');
    if matches!(stem.as_bytes(), [.., first, last] if first == last && last.is_ascii()) {
        &stem[..stem.len() - 1]
    } else {
        stem
    }
}
