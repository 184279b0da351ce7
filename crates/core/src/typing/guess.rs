//! Guesses where the words in a line start. Letters are commands on the rows, so the first few of a sentence may act
//! before it proves to be one.
//!
//! A guess decides where text lands, and which commands are taken back. Nothing that is sent depends on it.

/// A key that comes sooner than this after the last one belongs with it.
pub(super) const FLUENT: u64 = 600;
/// So does one that comes sooner than this, if the user types the rest of the word as slowly.
pub(super) const SLOW: u64 = 1100;
/// So does one that comes sooner than this, if the two could be spelling something.
const HALTING: u64 = 2000;

/// Words whose first letters are commands that open a note or lead to a place for text, or whose letters are all
/// commands. One that ends in `-` stands for every word that starts so.
const WORDS: &str = "no not note- nothi- noti- now- nope nor norm- north- non none nonsense nobody node- nois- noon noop \
    nos noch nous nov novel november nodejs nocase nosql nominal nouv- nombre- nosotr- notre novo nova nome nossa nosso \
    nah name- naming native- nats natur- natür- navi- narrow- nan nano- naive nasty nach nada nadie nao não nay nb näch- \
    ne need- neee- never- new- next- net netw- netl- nett- near- neat- neces- néces- nega- neither nest- neo- nerd- \
    neutral neu- nehm- nein nem nenhu- ni nice- nicht- nick- night- nil nine- ninja ning- nimm- nit nitp- nix- nie- \
    null- num- nuke- nunca nur nutz- nuxt nuev- nuestr- nudge npm npx nginx nfs nvm nvim ngrok nlp ntp \
    know- knew knob- knock- knife- k8s js json- jsx jwt jq jpg jpeg jvm jdk kb kms cc cd ci cpu- css csv cmd cjs \
    git gas can cas kit kin jam jan ok okay go good do dog god add ack an and any on yo you yay ya ay";
/// Common first words of a note or a question, which are not the rest of a word that starts with the key before.
const OPENERS: &str = "a about add after all also am an and any anything are as ask at either else even every explain \
    has have how i if in instead is isn't it it's its let let's of on one only or other our own really rather \
    up use using unless";

#[derive(Clone, Copy)]
pub struct Key {
    pub character: char,
    /// The milliseconds since the key before it.
    pub pause: u64,
    /// It is a digit on a question with rows.
    pub answers_row: bool,
}

/// A line as far as the end of its first word of text.
#[derive(Clone, Copy)]
pub(super) struct Typing<'a> {
    /// The keys that have acted as commands.
    pub commands: &'a [Key],
    /// The keys after those.
    pub text: &'a [Key],
    /// The commands have led to a place for text, where the user may have meant to go.
    pub is_invited: bool,
    /// No more keys will come.
    pub is_ended: bool,
}

impl Typing<'_> {
    /// How many of the commands were meant as commands. The others are the start of the text.
    pub(super) fn commands_meant(self) -> usize {
        let (count, start) = (self.commands.len(), self.run_start());
        if !self.is_invited && !self.text.is_empty() {
            return start;
        }
        let spelled = spelling(&self.commands[start..]);
        let (earlier, lead) = spelled.rsplit_once(' ').unwrap_or(("", &spelled));
        if lead.is_empty() || !self.is_word(&lead.to_lowercase()) {
            return count;
        }
        let is_all_words = earlier.split(' ').all(|word| is_short_word(word) || is_listed(&word.to_lowercase(), true));
        if is_all_words { start } else { count - lead.chars().count() }
    }

    /// The first of the commands that nothing sets apart from what follows them.
    pub(super) fn run_start(self) -> usize {
        let keys = [self.commands, &self.text[..self.text.len().min(1)]].concat();
        (1..keys.len()).rfind(|&at| !self.goes_on(&keys[..at], keys[at])).unwrap_or(0)
    }

    fn goes_on(self, before: &[Key], Key { character, pause, .. }: Key) -> bool {
        // A remark often follows a series of answers with hardly a pause, and few words start with two digits.
        let answers = before.iter().rev().take_while(|key| key.answers_row).count();
        if character.is_alphabetic() && (answers > 1 || (answers == 1 && pause > FLUENT / 2)) {
            return false;
        }
        let could_spell = match before.last().map_or(' ', |key| key.character) {
            ' ' => before.len() > 1 && spelling(before).split_whitespace().all(is_short_word),
            '0'..='9' => character == ' ',
            last => is_vowel(last) || is_vowel(character),
        };
        self.is_in_step(pause) || (pause <= HALTING && could_spell)
    }

    /// Whether a pause is no longer than this user makes within a word.
    fn is_in_step(self, pause: u64) -> bool {
        let slowest = self.text.iter().skip(1).map(|key| key.pause).max();
        let is_as_slow = slowest.map_or(self.is_ended && !self.text.is_empty(), |slowest| 2 * pause <= 3 * slowest);
        pause <= FLUENT || (pause <= SLOW && is_as_slow)
    }

    /// Whether `lead`, which acted as commands, and the first word of the text are one word.
    fn is_word(self, lead: &str) -> bool {
        let text = spelling(self.text);
        let (rest, after) = text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
        let (lowered, is_whole) = (rest.to_lowercase(), self.is_ended || !after.is_empty());
        let is_listed = is_listed(&format!("{lead}{lowered}"), is_whole);
        if lead.ends_with('/') {
            return lead == "/" && !rest.is_empty() && after.starts_with('/');
        }
        let (Some(first), Some(key)) = (rest.chars().next(), self.text.first()) else {
            // No note starts with a space.
            return is_listed || (after.starts_with(' ') && lead.contains(is_vowel));
        };
        let is_opener = OPENERS.split_whitespace().any(|opener| opener == lowered);
        let starts_sentence = first.is_uppercase() && rest.chars().skip(1).all(char::is_lowercase);
        let sounds_right = match lead {
            _ if is_listed => return !is_opener || key.pause <= FLUENT / 2,
            _ if !is_whole => return false,
            // They leave the question, so no word that is meant for the next comes this soon.
            "d" | "r" => return key.pause <= FLUENT && first.is_alphabetic() && !(starts_sentence && rest.len() > 1),
            "j" | "k" => is_vowel(first),
            "c" | "g" => is_vowel(first) || "hlr".contains(first),
            _ => lead.contains(is_vowel),
        };
        sounds_right && self.is_in_step(key.pause) && !is_opener && !starts_sentence
    }
}

pub(super) fn spelling(keys: &[Key]) -> String {
    keys.iter().map(|key| key.character).collect()
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '\''
}

/// A word that is not whole yet can only be told by its stem.
fn is_listed(word: &str, is_whole: bool) -> bool {
    let is_it = |known: &str| known.strip_suffix('-').map_or(is_whole && known == word, |stem| word.starts_with(stem));
    WORDS.split_whitespace().any(is_it)
}

fn is_short_word(word: &str) -> bool {
    word.eq_ignore_ascii_case("a") || (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_vowel(c: char) -> bool {
    c.to_lowercase().any(|c| "aeiouyäöüáéíóúàèêãаеёиоуыэюяіїє".contains(c))
}
