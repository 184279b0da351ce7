//! Which option a program means by a string. Where that is in doubt, it has to say it again.

use std::collections::{BTreeSet, HashMap};

use askform_core::{Choice, Label, narrow};

use crate::names::some_of;
use crate::prose::quoted;

/// In a shorter word, one slip as often gives another word.
const LETTERS_FOR_A_SLIP: usize = 5;
/// A longer name is not typed by hand, and would take long to compare.
const LONGEST_TYPED: usize = 200;

pub(crate) struct Meanings<'a> {
    choices: &'a [Choice],
    by_value: HashMap<&'a str, usize>,
    by_label: HashMap<&'a str, BTreeSet<usize>>,
    /// By the plain form of each value and label.
    loosely: HashMap<String, BTreeSet<usize>>,
}

impl<'a> Meanings<'a> {
    pub(crate) fn new(choices: &'a [Choice]) -> Self {
        let mut meanings =
            Self { choices, by_value: HashMap::new(), by_label: HashMap::new(), loosely: HashMap::new() };
        for (index, choice) in choices.iter().enumerate() {
            meanings.by_value.insert(choice.value.given(), index);
            meanings.by_label.entry(choice.label.given()).or_default().insert(index);
            for name in [&choice.value, &choice.label] {
                meanings.loosely.entry(plain(name)).or_default().insert(index);
            }
        }
        meanings
    }

    /// `None` if it is like no option. An error names the options that it could mean.
    pub(crate) fn find(&self, name: &str) -> Result<Option<usize>, String> {
        if let Some(&index) = self.by_value.get(name) {
            return Ok(Some(index));
        }
        let wanted = plain(&Label::new(name));
        let as_word = match &*wanted {
            "" => return Ok(self.by_label.get(name).and_then(|found| found.first().copied())),
            "true" => "yes",
            "false" => "no",
            other => other,
        };
        match self.by_label.get(name).or_else(|| self.loosely.get(&wanted)).or_else(|| self.loosely.get(as_word)) {
            Some(found) if found.len() == 1 => Ok(found.first().copied()),
            Some(found) => Err(format!("{} matches several options: {}.", quoted(name, 60), self.values(found))),
            None => {
                let near = self.loosely.iter().filter(|(known, _)| is_slip(&wanted, known));
                let near: BTreeSet<usize> = near.flat_map(|(_, found)| found).copied().collect();
                let doubt = format!("{} is no option, but nearly matches {}.", quoted(name, 60), self.values(&near));
                if near.is_empty() { Ok(None) } else { Err(doubt) }
            }
        }
    }

    fn values(&self, found: &BTreeSet<usize>) -> String {
        some_of(found.iter().map(|&index| &self.choices[index].value))
    }
}

/// Without case, width, the spaces around it, or a final full stop.
fn plain(name: &str) -> String {
    let folded = name.chars().map(narrow).collect::<String>().to_lowercase();
    let trimmed = folded.trim();
    trimmed.strip_suffix(['.', '。']).filter(|rest| !rest.is_empty()).unwrap_or(trimmed).trim_end().to_owned()
}

/// Whether one letter was added, dropped, changed, or swapped with the next.
fn is_slip(typed: &str, known: &str) -> bool {
    if typed.len().abs_diff(known.len()) > char::MAX.len_utf8() || typed.len() > LONGEST_TYPED {
        return false;
    }
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
    let same: usize = typed.chars().zip(known.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    let [(a, after_a), (b, after_b)] = [&typed[same..], &known[same..]].map(split_first);
    let is_swap = split_first(after_a) == (b, split_first(after_b).1) && split_first(after_b).0 == a;
    (after_a == after_b || after_a == &known[same..] || after_b == &typed[same..] || is_swap)
        && letters(typed).max(letters(known)) >= LETTERS_FOR_A_SLIP
}

fn split_first(text: &str) -> (Option<char>, &str) {
    let mut chars = text.chars();
    (chars.next(), chars.as_str())
}
