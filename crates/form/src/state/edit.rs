//! The one way to change a sheet. An edit may come from anywhere, so every index in it is checked.

use serde::{Deserialize, Serialize};

use super::answers::{Answers, Marks, Problem, Standing};
use super::changes::Changes;
use super::place::{Field, Slot};
use super::sheet::Sheet;
use crate::base::{shared_ends, typed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "edit", rename_all = "camelCase")]
pub enum Edit {
    /// Replaces the selection, or the ranking, as the user's decision.
    Choose {
        question: usize,
        choices: Vec<usize>,
    },
    /// Ticks or clears several choices, or none of them if that would pass the maximum.
    Tick {
        question: usize,
        choices: Vec<usize>,
        on: bool,
    },
    /// Moves a choice to a place in the ranking.
    Rank {
        question: usize,
        choice: usize,
        place: usize,
    },
    /// Gives rows an option, or takes theirs away.
    Assign {
        question: usize,
        rows: Vec<usize>,
        option: Option<usize>,
    },
    /// Unpicks everything. Typed text stays.
    Clear {
        question: usize,
    },
    /// The text that an editor now holds.
    Write {
        slot: Slot,
        text: String,
    },
    /// Makes the typed text the answer of a radio question, in place of its pick.
    PreferText {
        question: usize,
    },
    /// A program's whole answer, whose text is kept byte for byte.
    Give {
        question: usize,
        choices: Vec<usize>,
        text: String,
    },
    /// Accepts the answer as it stands, unless something is wrong with it.
    Confirm {
        question: usize,
    },
    /// Takes the recommendation, or the default, wherever the user has done nothing yet.
    AcceptRest,
    /// Leaves a question to the asker.
    Delegate {
        question: usize,
    },
    DelegateRest,
    /// Brings back an earlier state: for undo, and from a draft. Parts that do not fit are passed over.
    Restore {
        changes: Changes,
    },
}

/// Why an edit changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Problem(Problem),
    /// The form has no such question, choice or text, or that kind of question has no such edit.
    Unfit,
}

impl Edit {
    pub fn write(slot: Slot, text: &str) -> Self {
        Self::Write { slot, text: text.to_owned() }
    }

    /// The question that it changes, if it is just one.
    pub fn question(&self) -> Option<usize> {
        match *self {
            Self::Choose { question, .. }
            | Self::Tick { question, .. }
            | Self::Rank { question, .. }
            | Self::Assign { question, .. }
            | Self::Clear { question }
            | Self::PreferText { question }
            | Self::Give { question, .. }
            | Self::Delegate { question }
            | Self::Confirm { question } => Some(question),
            Self::Write { slot, .. } => slot.question(),
            Self::AcceptRest | Self::DelegateRest | Self::Restore { .. } => None,
        }
    }
}

impl Refusal {
    pub fn problem(self) -> Option<Problem> {
        match self {
            Self::Problem(problem) => Some(problem),
            Self::Unfit => None,
        }
    }
}

impl Sheet {
    #[doc(hidden)]
    pub fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        if !self.fits(edit) {
            return Err(Refusal::Unfit);
        }
        match *edit {
            Edit::Choose { question, ref choices } => self.select(question, choices, Standing::Decided),
            Edit::Tick { question, ref choices, on } => self.tick(question, choices, on).map_err(Refusal::Problem)?,
            Edit::Rank { question, choice, place } => {
                let marks = self.answers.marks_mut(question);
                marks.order.retain(|&other| other != choice);
                marks.order.insert(place, choice);
                marks.standing = Standing::Decided;
            }
            Edit::Assign { question, ref rows, option } => self.assign(question, rows, option),
            Edit::Clear { question } => self.select(question, &[], Standing::Open),
            Edit::Write { slot, ref text } => self.write(slot, text),
            Edit::PreferText { question } => self.answers.marks_mut(question).text_wins = true,
            Edit::Give { question, ref choices, ref text } => {
                self.select(question, choices, Standing::Decided);
                self.answers.marks_mut(question).is_verbatim = true;
                self.store_text(Slot::Answer(question), text);
            }
            Edit::Confirm { question } => self.settle(question).map_err(Refusal::Problem)?,
            Edit::AcceptRest => self.accept_rest(),
            Edit::Delegate { question } => self.delegate(question),
            Edit::DelegateRest => self.delegate_rest(),
            Edit::Restore { ref changes } => self.restore(changes),
        }
        if let Some(question) = edit.question() {
            self.update_follow_ups(question);
        }
        Ok(())
    }

    /// The edit that pressing an option stands for: it is chosen, or its tick is turned over.
    pub(crate) fn press(&self, question: usize, choice: usize) -> Option<Edit> {
        let (traits, choices) = (self.question(question).kind.traits(), vec![choice]);
        if traits.picks_many {
            return Some(Edit::Tick { question, choices, on: !self.is_picked(question, choice) });
        }
        traits.picks_one.then_some(Edit::Choose { question, choices })
    }

    /// The edit that brings back these answers.
    #[doc(hidden)]
    pub fn back_to(&self, answers: &Answers) -> Edit {
        Edit::Restore { changes: Changes::between(&self.answers, answers) }
    }

    pub fn changes_since(&self, before: &Answers) -> Changes {
        Changes::between(before, &self.answers)
    }

    /// All that the user has done to the form.
    #[doc(hidden)]
    pub fn work(&self) -> Changes {
        self.changes_since(&self.untouched)
    }

    /// Replays stored changes. Any that do not fit this form are passed over.
    pub fn apply(&mut self, changes: &Changes) {
        let _ = self.edit(&Edit::Restore { changes: changes.clone() });
    }

    /// Replaces the selection, or the ranking, as the user's decision. Choices that do not fit are passed over.
    pub fn choose(&mut self, question: usize, choices: &[usize]) {
        let asked = self.question(question);
        let _ = self
            .edit(&Edit::Choose { question, choices: asked.kind.rules().marks(asked, choices).choices().collect() });
    }

    pub fn set_text(&mut self, field: Field, text: &str) {
        let _ = self.edit(&Edit::write(field.into(), text));
    }

    /// Accepts the answer as it stands, unless something is wrong with it.
    pub fn confirm(&mut self, question: usize) -> Result<(), Problem> {
        self.edit(&Edit::Confirm { question }).err().and_then(Refusal::problem).map_or(Ok(()), Err)
    }

    fn fits(&self, edit: &Edit) -> bool {
        let Some(index) = edit.question() else {
            return match edit {
                Edit::AcceptRest => self.shortcuts.accept,
                Edit::DelegateRest => self.shortcuts.delegate,
                _ => true,
            };
        };
        let Some(question) = self.form().questions.get(index) else { return false };
        let traits = question.kind.traits();
        let has = |choices: &[usize]| choices.iter().all(|&choice| choice < question.choices.len());
        let holds = |choices: &[usize]| has(choices) && (choices.len() <= 1 || !traits.picks_one);
        match edit {
            Edit::Assign { rows, option, .. } => {
                has(rows) && self.grid(index).is_some_and(|grid| *option < Some(grid.options.len()))
            }
            Edit::Choose { .. } | Edit::Give { .. } | Edit::Tick { .. } if self.grid(index).is_some() => false,
            Edit::Choose { choices, .. } => holds(choices),
            Edit::Give { choices, text, .. } => holds(choices) && (text.is_empty() || question.takes_text()),
            Edit::Tick { choices, .. } => traits.picks_many && has(choices),
            &Edit::Rank { choice, place, .. } => traits.is_ordered && has(&[choice, place]),
            Edit::Write { slot: Slot::Answer(_), text } => text.is_empty() || question.takes_text(),
            Edit::Write { slot, text } => self.takes_typing(*slot) || (text.is_empty() && self.has_slot(*slot)),
            Edit::PreferText { .. } => traits.picks_one,
            Edit::Delegate { .. } => self.shortcuts.delegate,
            Edit::Clear { .. }
            | Edit::Confirm { .. }
            | Edit::AcceptRest
            | Edit::DelegateRest
            | Edit::Restore { .. } => true,
        }
    }

    pub(super) fn select(&mut self, index: usize, choices: &[usize], standing: Standing) {
        let question = self.question(index);
        self.answers.marks[index] = Marks { standing, ..question.kind.rules().marks(question, choices) }.into();
    }

    fn tick(&mut self, question: usize, choices: &[usize], on: bool) -> Result<(), Problem> {
        let mut picked = self.marks(question).picked.clone();
        for &choice in choices {
            picked.set(choice, on);
        }
        let count = picked.count_ones(..) + usize::from(self.text_counts(question));
        if let Some(max) = self.question(question).max.filter(|&max| count > max.max(self.count(question))) {
            return Err(Problem::TooMany(max));
        }
        let marks = self.answers.marks_mut(question);
        // An empty list is an answer only once it is confirmed.
        marks.standing = if picked.is_clear() { Standing::Open } else { Standing::Decided };
        marks.picked = picked;
        Ok(())
    }

    /// Only what is new is cleaned, so the tabs and line ends of a default stay as they were given. A secret is never
    /// shown, and is not cleaned at all.
    fn write(&mut self, slot: Slot, text: &str) {
        let old = self.text(slot);
        let (start, end) = shared_ends(old, text);
        let text = if self.is_secret(slot) {
            text.to_owned()
        } else {
            [&text[..start], &typed(&text[start..text.len() - end]), &text[text.len() - end..]].concat()
        };
        // The marks may not say yet that there is a secret, or that there is none.
        if text == old && !self.is_secret(slot) {
            return;
        }
        self.store_text(slot, &text);
        if let Slot::Answer(index) = slot {
            let (question, mut marks) = (self.question(index), self.marks(index).clone());
            if marks.standing == Standing::Delegated {
                marks.standing = Standing::Open;
            }
            question.kind.rules().after_typing(question, &mut marks);
            marks.has_secret = self.is_secret(slot) && !text.trim().is_empty();
            self.answers.marks[index] = marks.into();
        }
    }

    fn settle(&mut self, index: usize) -> Result<(), Problem> {
        let before = self.answers.marks[index].clone();
        // Enter that passes through a delegated question decides nothing. On a ranking it would take the order as listed.
        if before.standing == Standing::Delegated {
            return Ok(());
        }
        // A draft must not say that it is decided, since it will not have the text.
        if self.is_secret(Slot::Answer(index)) && self.own_text(Slot::Answer(index)).is_some() {
            return Ok(());
        }
        // Confirming typed text says nothing about a pick that lies under it.
        let is_text_alone = self.text_counts(index) && !self.marks_count(index);
        match (is_text_alone, before.standing) {
            (false, _) => self.answers.marks_mut(index).standing = Standing::Decided,
            (true, Standing::Carried) => {
                self.answers.marks[index] = Marks { text_wins: true, ..(*self.untouched.marks[index]).clone() }.into();
            }
            (true, _) => {}
        }
        let Some(problem) = self.problem(index) else { return Ok(()) };
        self.answers.marks[index] = before;
        Err(problem)
    }

    fn restore(&mut self, changes: &Changes) {
        for change in &changes.marks {
            let marks = self.form().questions.get(change.question).map(|question| change.marks(question));
            if let Some(marks) = marks.filter(|marks| marks.standing != Standing::Delegated || self.shortcuts.delegate)
            {
                self.answers.marks[change.question] =
                    self.with_cells(change.question, marks, change.cells.as_bytes()).into();
            }
        }
        for change in &changes.texts {
            let fits = self.has_slot(change.slot) && !self.is_secret(change.slot);
            if let Some(text) = change.applied_to(self.text(change.slot)).filter(|_| fits) {
                self.answers.set_text(change.slot, &text);
            }
        }
        let count = self.form().questions.len();
        for question in changes.questions().into_iter().flatten().filter(|&question| question < count) {
            self.update_follow_ups(question);
        }
    }
}
