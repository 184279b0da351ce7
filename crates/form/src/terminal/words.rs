//! Tells words from commands. Letters are commands on the rows, so the first few of a sentence may act before it
//! proves to be one. A run remembers how things stood before each.

use std::collections::BTreeSet;

/// A key that comes sooner than this after the last one belongs with it.
const FLUENT: u64 = 600;
/// One that comes sooner than this does if the two could be spelling something.
const HALTING: u64 = 2000;
const LONGEST_RUN: usize = 64;

/// Words whose first letters are commands that open a note or lead to a place for text, or whose letters are all
/// commands. One that ends in `-` stands for every word that starts so.
const WORDS: &str = "no not note- noth- noti- now- nope nor norm- north- non none nonsense nobody node- nois- noon noop \
    nos noch nous nov novel november nodejs nocase nosql nominal nouveau \
    nah name- naming native- nats natural- navi- narrow- nan nano- naive nasty nach nada nao não nay nb \
    ne need- neee- never- new- next- net netw- netl- nett- near- neat- necess- nega- neither nest- neo- nerd- neutral neu- \
    nein nem ni nice- nicht- nick- night- nil nine- ninja nit nitp- nix- nie- null- num- nuke- nunca nur nuxt nuevo nudge \
    npm npx nginx nfs nvm nvim ngrok nlp ntp know- knew knob- knock- knife- \
    k8s js json- jsx jwt jq jpg jpeg jvm jdk kb kms cd ci cpu- css csv cmd cjs \
    git gas can cas kit kin jam jan ja ok okay go good do da dog god add ack an and any on uk du yo you yay ya ay";
/// Common first words of a note or a question, which are not the rest of a word that starts with the key before.
const OPENERS: &str = "a about add after all also am an and any anything are as ask at either else even every explain \
    has have how i if in instead is isn't it it's its let let's of on one only or other our own really rather \
    up use using unless";

pub(crate) struct Run<T> {
    /// Each key, and how things stood before it.
    keys: Vec<(char, T)>,
    last_at: u64,
    /// Once the keys have led to a place for text: the word typed there so far, and the pause before it.
    word: Option<(String, u64)>,
}

impl<T> Default for Run<T> {
    fn default() -> Self {
        Self { keys: Vec::new(), last_at: 0, word: None }
    }
}

impl<T> Run<T> {
    /// Forgets the keys so far, unless `next` goes on from them.
    pub(crate) fn expect(&mut self, next: Option<char>, now: u64) {
        let Some(&(last, _)) = self.keys.last() else { return };
        let pause = now.saturating_sub(self.last_at);
        let could_spell = next.is_some_and(|next| match last {
            ' ' => self.keys.len() > 1 && self.spelled().split_whitespace().all(is_short_word),
            '0'..='9' => next == ' ',
            _ => is_vowel(last) || is_vowel(next),
        });
        let goes_on = self.word.is_some() || pause <= FLUENT || (pause <= HALTING && could_spell);
        if !goes_on || self.keys.len() == LONGEST_RUN {
            self.clear();
        }
    }

    pub(crate) fn push(&mut self, key: char, now: u64, before: T) {
        self.keys.push((key, before));
        self.last_at = now;
    }

    /// Notes a character that went into the text that the run led to.
    pub(crate) fn push_typed(&mut self, key: Option<char>, now: u64) {
        if let (Some(key), false) = (key, self.keys.is_empty()) {
            self.word.get_or_insert((String::new(), now.saturating_sub(self.last_at))).0.push(key);
        }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    pub(crate) fn spelled(&self) -> String {
        self.keys.iter().map(|(key, _)| key).collect()
    }

    /// All of the run as text, and how things stood before it.
    pub(crate) fn take_all(&mut self) -> Option<(String, T)> {
        self.take_from(0)
    }

    /// Ends the run. If its keys, with any word typed after them, spell a word, it gives the same as `take_all`.
    /// `next` is the character that ends that word.
    pub(crate) fn take_if_word(&mut self, next: Option<char>) -> Option<(String, T)> {
        let spelled = self.spelled();
        let (earlier, lead) = spelled.rsplit_once(' ').unwrap_or(("", &spelled));
        let (word, pause) = self.word.as_ref().map_or(("", 0), |(word, pause)| (word, *pause));
        let is_path = lead == "/" && !word.is_empty() && next == Some('/');
        // No note starts with a space.
        let ends_at_editor = word.is_empty() && next == Some(' ') && lead.contains(is_vowel);
        if lead.is_empty() || !(is_path || ends_at_editor || spells_word(&lead.to_lowercase(), word, pause)) {
            self.clear();
            return None;
        }
        let is_all_words =
            earlier.split(' ').all(|word| is_short_word(word) || spells_word(&word.to_lowercase(), "", 0));
        self.take_from(if is_all_words { 0 } else { self.keys.len() - lead.chars().count() })
    }

    fn take_from(&mut self, start: usize) -> Option<(String, T)> {
        let Self { keys, word, .. } = std::mem::take(self);
        let text: String =
            keys[start..].iter().map(|(key, _)| *key).chain(word.unwrap_or_default().0.chars()).collect();
        Some((text.trim_start().to_owned(), keys.into_iter().nth(start)?.1))
    }
}

/// Whether `lead`, which acted as commands, and `rest`, which was typed after this pause, are one word.
fn spells_word(lead: &str, rest: &str, pause: u64) -> bool {
    let whole = format!("{lead}{}", rest.to_lowercase());
    let is_listed = |known: &str| known.strip_suffix('-').map_or(known == whole, |stem| whole.starts_with(stem));
    let is_opener = OPENERS.split_whitespace().any(|opener| opener == rest.to_lowercase());
    let Some(first) = rest.chars().next() else {
        // Commands come in repeats, and seldom four different ones in a breath.
        let letters: BTreeSet<char> = lead.chars().filter(|c| c.is_alphabetic()).collect();
        return WORDS.split_whitespace().any(is_listed) || (letters.len() > 3 && lead.contains(is_vowel));
    };
    let sounds_right = match lead {
        "j" | "k" => is_vowel(first),
        // They leave the question, so nothing that is meant for the next comes this soon.
        "d" | "r" => return pause <= FLUENT && !first.is_uppercase(),
        "c" | "g" => is_vowel(first) || "hlr".contains(first),
        _ => lead.contains(is_vowel),
    };
    match (WORDS.split_whitespace().any(is_listed), is_opener) {
        (true, false) => true,
        (true, true) => pause <= FLUENT / 2,
        (false, _) => pause <= FLUENT && sounds_right && !is_opener && !first.is_uppercase(),
    }
}

fn is_short_word(word: &str) -> bool {
    word.eq_ignore_ascii_case("a") || (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_vowel(c: char) -> bool {
    "aeiouyäöüáéíóúàèê".contains(c.to_ascii_lowercase())
}
