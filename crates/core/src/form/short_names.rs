//! The short names of options: a yes and a no, or letters.

use super::Question;

const YES: [&str; 10] = ["yes", "y", "ja", "sí", "si", "oui", "sim", "да", "так", "是"];
const NO: [&str; 10] = ["no", "n", "nein", "non", "não", "nao", "нет", "ні", "否", "不"];
/// With more options than this, a yes and a no among them are not what the question is about.
const MOST_OPTIONS: usize = 4;
/// Further letters would take `j` and `k`.
const LETTERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// True for a text whose first word is a yes, in any of the languages, and false for a no.
pub fn yes_or_no(text: &str) -> Option<bool> {
    let word = text.split(|c: char| !c.is_alphanumeric()).next()?.to_lowercase();
    [(YES, true), (NO, false)].into_iter().find_map(|(words, is_yes)| words.contains(&&*word).then_some(is_yes))
}

impl Question {
    /// The one option that these words stand for: by its label, as a yes or a no, or by its letter.
    pub fn named(&self, words: &str) -> Option<usize> {
        let (words, picks_one) = (words.trim().to_lowercase(), self.traits().picks_one);
        let by_label = self.choices().iter().position(|choice| picks_one && choice.label.to_lowercase() == words);
        by_label.or_else(|| self.yes_or_no(&words)).or_else(|| self.lettered(&words))
    }

    /// The option that a letter stands for, where the options are tagged A, B, C in their order.
    pub fn lettered(&self, word: &str) -> Option<usize> {
        let at = LETTERS.iter().position(|letter| letter.eq_ignore_ascii_case(word))?;
        let is_tagged = |at: usize| {
            let tag = self.choices().get(at).and_then(|choice| choice.tag.as_ref());
            tag.is_some_and(|tag| tag.eq_ignore_ascii_case(LETTERS[at]))
        };
        (self.traits().picks_one && (0..=at.max(1)).all(is_tagged)).then_some(at)
    }

    /// The option that a yes or a no stands for, in any of the languages, or that starts with this one letter.
    pub fn yes_or_no(&self, word: &str) -> Option<usize> {
        let (pair, word) = (self.yes_and_no()?, word.to_lowercase());
        let by_letter = pair.iter().find(|(_, letter)| word.parse() == Ok(*letter));
        let by_word = || [YES, NO].iter().zip(&pair).find_map(|(words, it)| words.contains(&&*word).then_some(it));
        by_letter.or_else(by_word).map(|&(choice, _)| choice)
    }

    /// The yes and the no among its options, each with its first letter.
    pub fn yes_and_no(&self) -> Option<[(usize, char); 2]> {
        if !self.traits().picks_one || self.choices().len() > MOST_OPTIONS {
            return None;
        }
        let only = |words: &[&str]| {
            let mut found = self.choices().iter().enumerate().filter_map(|(at, choice)| {
                let first_word = choice.label.split(|c: char| !c.is_alphanumeric()).next()?.to_lowercase();
                words.contains(&&*first_word).then_some((at, first_word.chars().next()?))
            });
            found.next().filter(|_| found.next().is_none())
        };
        Some([only(&YES)?, only(&NO)?])
    }
}
