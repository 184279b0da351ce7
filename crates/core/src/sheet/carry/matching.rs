//! Finds a question, and its options, in another wording of a form.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Choice, Form, Question};

/// The start of a question is enough to know it by.
const COMPARED_WORDS: usize = 60;

/// For each question of `new`, the one of `old` that it restates: by id, then by text, then by likeness.
pub(super) fn questions(old: &Form, new: &Form) -> Vec<Option<usize>> {
    let [old, new] = [old, new].map(|form| form.questions.iter().map(Likeness::new).collect::<Vec<_>>());
    let tests: [fn(&Likeness<'_>, &Likeness<'_>) -> bool; 4] = [
        |old, new| old.id == new.id && is_meaningful(new.id),
        |old, new| old.id == new.id && old.words == new.words,
        |old, new| old.words == new.words,
        |old, new| old.resembles(new),
    ];
    let mut found = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    for test in tests {
        for (question, found) in new.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            *found = (0..old.len()).find(|&index| !is_taken[index] && test(&old[index], question));
            if let Some(index) = *found {
                is_taken[index] = true;
            }
        }
    }
    found
}

/// For each choice of `old`, the same one in `new`: by value, then by label.
pub(super) fn choices(old: &Question, new: &Question) -> Vec<Option<usize>> {
    let names: [fn(&Choice) -> Option<String>; 3] = [
        |choice| Some(format!("{}\n{}", choice.value.given(), choice.label)),
        |choice| is_meaningful(&choice.value).then(|| choice.value.given().to_owned()),
        |choice| Some(words(&choice.label.replace("(Recommended)", "")).join(" ")).filter(|name| !name.is_empty()),
    ];
    let mut found = vec![None; old.choices().len()];
    let mut free: BTreeSet<usize> = (0..new.choices().len()).collect();
    for name in names {
        let known: BTreeMap<String, usize> =
            free.iter().rev().filter_map(|&index| Some((name(&new.choices()[index])?, index))).collect();
        for (choice, found) in old.choices().iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            *found = name(choice).and_then(|name| known.get(&name).copied()).filter(|index| free.remove(index));
        }
    }
    found
}

/// Whether two questions are known to be the same one, and are not merely alike.
pub(super) fn is_restated(old: &Question, new: &Question) -> bool {
    (old.id == new.id && is_meaningful(&new.id)) || words(&old.prompt) == words(&new.prompt)
}

/// Whether two questions ask the same, and do not merely offer the same options.
pub(super) fn is_reworded(old: &Question, new: &Question) -> bool {
    is_restated(old, new) || Likeness::new(old).shares_words(&Likeness::new(new))
}

struct Likeness<'a> {
    id: &'a str,
    words: Vec<String>,
    labels: BTreeSet<&'a str>,
}

impl<'a> Likeness<'a> {
    fn new(question: &'a Question) -> Self {
        let labels = question.choices().iter().take(COMPARED_WORDS).map(|choice| &*choice.label).collect();
        Self { id: &question.id, words: words(&question.prompt), labels }
    }

    /// Most of the same words, or the same options where those are more telling than a yes and a no.
    fn resembles(&self, other: &Self) -> bool {
        let is_yes_or_no = |label: &&str| ["yes", "no"].iter().any(|word| label.eq_ignore_ascii_case(word));
        let has_same_options = self.labels == other.labels && !self.labels.iter().all(is_yes_or_no);
        has_same_options || self.shares_words(other)
    }

    fn shares_words(&self, other: &Self) -> bool {
        let shared = self.words.iter().filter(|word| other.words.contains(word)).count();
        shared > 1 && 3 * shared > self.words.len() + other.words.len()
    }
}

/// `q2`, `option_1` and `b` only say where something stood.
fn is_meaningful(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_' || c == '-').to_lowercase();
    stem.chars().count() > 1 && !["question", "option", "opt", "choice"].contains(&stem.as_str())
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.take(COMPARED_WORDS).map(str::to_lowercase).collect()
}
