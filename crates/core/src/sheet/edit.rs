//! The one way to change a sheet. An edit may come from anywhere, so every index in it is checked.

use serde::{Deserialize, Serialize};

use super::answers::{AnswerState, Answers, Aside, Decision, Marks};
use super::changes::Changes;
use crate::sheet::Selection;
use crate::text::typed;
use crate::{Problem, Shape, Sheet, Slot, shared_ends};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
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
    /// Swaps the text in a slot for one that was set aside.
    PutBack {
        slot: Slot,
        id: u32,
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Problem(Problem),
    /// The form has no such question, choice or text, or that shape of question has no such edit.
    Unfit,
}

impl Edit {
    pub fn write(slot: Slot, text: &str) -> Self {
        Self::Write { slot, text: text.to_owned() }
    }

    /// Whether it gets past questions without the user answering each.
    pub fn is_shortcut(&self) -> bool {
        matches!(self, Self::AcceptRest | Self::Delegate { .. } | Self::DelegateRest)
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
            Self::Write { slot, .. } | Self::PutBack { slot, .. } => slot.question(),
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
    pub fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        if !self.fits(edit) {
            return Err(Refusal::Unfit);
        }
        match *edit {
            Edit::Choose { question, ref choices } => self.select(question, choices, Decision::Decided),
            Edit::Tick { question, .. } | Edit::Rank { question, .. } | Edit::Assign { question, .. } => {
                self.mark(question, edit)?;
            }
            Edit::Clear { question } => self.select(question, &[], Decision::Open),
            Edit::Write { slot, ref text } => self.write(slot, text),
            Edit::PutBack { slot, id } => self.put_back(slot, id),
            Edit::PreferText { question } => self.answers.marks_mut(question).type_over(),
            Edit::Give { question, ref choices, ref text } => {
                self.select(question, choices, Decision::Decided);
                self.answers.marks_mut(question).is_verbatim = true;
                self.store_text(Slot::Answer(question), text);
            }
            Edit::Confirm { question } => self.confirm(question).map_err(Refusal::Problem)?,
            Edit::AcceptRest => self.accept_rest(),
            Edit::Delegate { question } => self.delegate(question),
            Edit::DelegateRest => self.delegate_rest(),
            Edit::Restore { ref changes } => self.apply(changes),
        }
        if let Some(question) = edit.question() {
            self.update_follow_ups(question);
        }
        Ok(())
    }

    /// The edit that pressing an option stands for: it is chosen, or its tick is turned over.
    pub fn press(&self, question: usize, choice: usize) -> Option<Edit> {
        let (traits, choices) = (self.question(question).traits(), vec![choice]);
        if traits.picks_many {
            return Some(Edit::Tick { question, choices, on: !self.is_picked(question, choice) });
        }
        traits.picks_one.then_some(Edit::Choose { question, choices })
    }

    /// The edit that brings back these answers.
    pub fn back_to(&self, answers: &Answers) -> Edit {
        Edit::Restore { changes: Changes::between(&self.answers, answers) }
    }

    pub fn changes_since(&self, before: &Answers) -> Changes {
        Changes::between(before, &self.answers)
    }

    /// All that the user has done to the form.
    pub fn work(&self) -> Changes {
        self.changes_since(&self.untouched)
    }

    fn fits(&self, edit: &Edit) -> bool {
        let Some(index) = edit.question() else {
            return match edit {
                Edit::AcceptRest => self.form.shortcuts.accept,
                Edit::DelegateRest => self.form.shortcuts.delegate,
                _ => true,
            };
        };
        let Some(question) = self.form().questions.get(index) else { return false };
        let has = |choices: &[usize]| choices.iter().all(|&choice| choice < question.choices().len());
        let (traits, rows) = (question.traits(), question.rows());
        let holds = |choices: &[usize]| rows.is_none() && has(choices) && (choices.len() <= 1 || !traits.picks_one);
        match edit {
            Edit::Assign { rows: listed, option, .. } => {
                has(listed) && rows.is_some_and(|it| *option < Some(it.options.len()))
            }
            Edit::Choose { choices, .. } => holds(choices),
            Edit::Give { choices, text, .. } => holds(choices) && (text.is_empty() || question.takes_text()),
            Edit::Tick { choices, .. } => has(choices),
            &Edit::Rank { choice, place, .. } => has(&[choice, place]),
            Edit::Write { slot: Slot::Answer(_), text } => text.is_empty() || question.takes_text(),
            Edit::Write { slot, text } => self.takes_typing(*slot) || (text.is_empty() && self.has_slot(*slot)),
            &Edit::PutBack { slot, id } => self.answers.aside.contains_key(&(slot, id)),
            Edit::PreferText { .. } => traits.picks_one,
            Edit::Delegate { .. } => self.form.shortcuts.delegate,
            Edit::Clear { .. }
            | Edit::Confirm { .. }
            | Edit::AcceptRest
            | Edit::DelegateRest
            | Edit::Restore { .. } => true,
        }
    }

    pub(super) fn select(&mut self, index: usize, choices: &[usize], decision: Decision) {
        self.answers.marks[index] = Marks::new(self.question(index), choices, decision).into();
    }

    /// Makes an edit that only one shape has.
    fn mark(&mut self, index: usize, edit: &Edit) -> Result<(), Refusal> {
        let (has_text, question) = (self.text_counts(index), &self.form.questions[index]);
        let marks = self.answers.marks_mut(index);
        match (&question.shape, &mut marks.selection, edit) {
            (Shape::Checkbox(checkbox), Selection::Checkbox(ticks), Edit::Tick { choices, on, .. }) => {
                checkbox.tick(ticks, choices, *on, has_text).map_err(Refusal::Problem)?;
            }
            (_, Selection::Rank(order), &Edit::Rank { choice, place, .. }) if order.0[place] == choice => return Ok(()),
            (_, Selection::Rank(order), &Edit::Rank { choice, place, .. }) => order.move_to(choice, place),
            (_, Selection::Rows(cells), Edit::Assign { rows, option, .. }) => {
                for &row in rows {
                    cells.set(row, *option, false);
                }
                // One row says nothing of the others that were carried over.
                if marks.decision == Decision::Carried && !cells.are_all_open() {
                    return Ok(());
                }
            }
            _ => return Err(Refusal::Unfit),
        }
        // An empty list is an answer only once it is confirmed.
        let is_empty = !question.traits().is_ordered && marks.selection.count_in(0..question.choices().len()) == 0;
        marks.decision = if is_empty { Decision::Open } else { Decision::Decided };
        Ok(())
    }

    /// Only what is new is cleaned, so the tabs and line ends of a default stay as they were given. A secret is never
    /// shown, and is not cleaned at all.
    pub(super) fn write(&mut self, slot: Slot, text: &str) {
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
        let is_remark = |index| {
            self.question(index).traits().picks_one
                && self.state(index) == AnswerState::Answered
                && self.written(slot).is_some()
                && !(self.text_counts(index) || self.is_secret(slot))
        };
        let leaves_pick = slot.question().is_some_and(is_remark);
        self.store_text(slot, &text);
        if let (Slot::Answer(index), false) = (slot, leaves_pick) {
            let (question, mut marks) = (self.question(index), self.marks(index).clone());
            // Text that is changed back to the default is the default again.
            if marks.decision == Decision::Delegated || question.traits().is_typed {
                marks.decision = Decision::Open;
            }
            // A pick returns if the text over it is erased, unless it was only carried over.
            if marks.decision == Decision::Carried && question.traits().picks_one {
                marks = Marks::new(question, question.default_choices(), Decision::Open);
            }
            marks.type_over();
            marks.has_secret = self.is_secret(slot) && !text.trim().is_empty();
            self.answers.marks[index] = marks.into();
        }
    }

    fn confirm(&mut self, index: usize) -> Result<(), Problem> {
        let before = self.answers.marks[index].clone();
        // Enter that passes through a delegated question decides nothing. On a ranking it would take the order as listed.
        if before.decision == Decision::Delegated {
            return Ok(());
        }
        // A draft must not say that it is decided, since it will not have the text.
        if self.is_secret(Slot::Answer(index)) && self.own_text(Slot::Answer(index)).is_some() {
            return Ok(());
        }
        // Confirming typed text says nothing about a pick that lies under it.
        let is_text_alone = self.text_counts(index) && !self.marks_count(index);
        match (is_text_alone, before.decision) {
            (false, _) => self.answers.marks_mut(index).decision = Decision::Decided,
            (true, Decision::Carried) => {
                self.answers.marks[index] = self.untouched.marks[index].clone();
                self.answers.marks_mut(index).type_over();
            }
            (true, _) => {}
        }
        let Some(problem) = self.problem(index) else { return Ok(()) };
        self.answers.marks[index] = before;
        Err(problem)
    }

    /// Makes stored changes. Any that do not fit this form are passed over.
    pub fn apply(&mut self, changes: &Changes) {
        for change in &changes.marks {
            let marks = self.form().questions.get(change.question).map(|question| change.marks(question));
            if let Some(marks) =
                marks.filter(|marks| marks.decision != Decision::Delegated || self.form.shortcuts.delegate)
            {
                self.answers.marks[change.question] = marks.into();
            }
        }
        for change in &changes.texts {
            let fits = self.has_slot(change.slot) && !self.is_secret(change.slot);
            if let Some(text) = change.applied_to(self.text(change.slot)).filter(|_| fits) {
                self.answers.set_text(change.slot, &text);
            }
        }
        for change in &changes.aside {
            let fits = self.has_slot(change.slot) && !self.is_secret(change.slot) && !change.text.is_empty();
            let aside = fits.then(|| Aside { text: change.text.as_str().into(), writer: change.writer });
            self.answers.put_aside(change.slot, change.id, aside);
        }
        let count = self.form().questions.len();
        for question in changes.questions().into_iter().flatten().filter(|&question| question < count) {
            self.update_follow_ups(question);
        }
    }
}
