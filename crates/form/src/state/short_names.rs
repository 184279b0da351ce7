//! The short names of options: a yes and a no, or letters.

use super::model::Question;

const YES: [&str; 10] = ["yes", "y", "ja", "sí", "si", "oui", "sim", "да", "так", "是"];
const NO: [&str; 10] = ["no", "n", "nein", "non", "não", "nao", "нет", "ні", "否", "不"];
/// With more options than this, a yes and a no among them are not what the question is about.
const MOST_OPTIONS: usize = 4;
/// Further letters would take `j` and `k`.
const LETTERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

impl Question {
    /// The option that a letter stands for, where the options are tagged A, B, C in their order.
    pub(crate) fn lettered(&self, word: &str) -> Option<usize> {
        let at = LETTERS.iter().position(|letter| letter.eq_ignore_ascii_case(word))?;
        let is_tagged = |at: usize| {
            let tag = self.choices.get(at).and_then(|choice| choice.tag.as_ref());
            tag.is_some_and(|tag| tag.eq_ignore_ascii_case(LETTERS[at]))
        };
        (self.kind.traits().picks_one && (0..=at.max(1)).all(is_tagged)).then_some(at)
    }

    /// The option that a yes or a no, in any of the languages, stands for.
    pub(crate) fn yes_or_no(&self, word: &str) -> Option<usize> {
        if !self.kind.traits().picks_one || self.choices.len() > MOST_OPTIONS {
            return None;
        }
        let only = |words: &[&str]| {
            let first_word =
                |label: &str| label.split(|c: char| !c.is_alphanumeric()).next().unwrap_or("").to_lowercase();
            let mut found =
                (0..self.choices.len()).filter(|&at| words.contains(&&*first_word(&self.choices[at].label)));
            let (first, second) = (found.next(), found.next());
            if second.is_none() { first } else { None }
        };
        let (yes, no, word) = (only(&YES)?, only(&NO)?, word.to_lowercase());
        [(YES, yes), (NO, no)].into_iter().find_map(|(words, choice)| words.contains(&&*word).then_some(choice))
    }
}
