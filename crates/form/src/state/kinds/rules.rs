//! What each kind has to say about itself.

use fixedbitset::FixedBitSet;

use crate::base::Command;
use crate::state::answers::Marks;
use crate::state::model::{Question, When};

/// The facts that presenters and builders go by.
#[derive(Debug)]
pub struct Traits {
    pub name: &'static str,
    /// The answer is text in an editor, and there are no options.
    pub is_typed: bool,
    /// One option is the whole answer, so choosing it moves on.
    pub picks_one: bool,
    /// Options are ticked one by one, within `min` and `max`.
    pub picks_many: bool,
    /// The answer is the order of all options, so they have no sections.
    pub is_ordered: bool,
    pub takes_other: bool,
    /// What stands before an option that is not picked, and before one that is.
    pub marks: [&'static str; 2],
    /// The commands that only some kinds have, and this one does.
    pub commands: &'static [Command],
}

/// A question with what it holds.
#[derive(Clone, Copy)]
pub(in crate::state) struct Entry<'a> {
    pub question: &'a Question,
    pub marks: &'a Marks,
    /// Its typed answer, unless that is blank.
    pub text: Option<&'a str>,
}

pub(in crate::state) trait Rules {
    fn traits(&self) -> &'static Traits;

    /// The marks for these choices. Any that the question does not have, or cannot hold, are passed over.
    fn marks(&self, question: &Question, chosen: &[usize]) -> Marks;

    /// Whether the typed text is the answer, or part of it.
    fn text_counts(&self, entry: Entry<'_>) -> bool {
        entry.text.is_some()
    }

    /// Whether the marked choices are the answer, or part of it.
    fn marks_count(&self, _entry: Entry<'_>) -> bool {
        true
    }

    /// What a change to the typed answer does to the marks.
    fn after_typing(&self, _question: &Question, _marks: &mut Marks) {}

    /// Whether its choices or its Other row bring up a follow-up.
    fn meets(&self, entry: Entry<'_>, when: &When) -> bool {
        let is_picked = |&choice: &usize| entry.marks.picked.contains(choice);
        (self.marks_count(entry) && when.choices.iter().any(is_picked)) || (when.other && self.text_counts(entry))
    }
}

pub(super) fn picked(question: &Question, chosen: &[usize], limit: usize) -> Marks {
    let mut picked = FixedBitSet::with_capacity(question.choices.len());
    picked.extend(chosen.iter().copied().filter(|&choice| choice < question.choices.len()).take(limit));
    Marks { picked, ..Marks::default() }
}
