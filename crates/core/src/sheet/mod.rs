//! A form with what the user has said so far, and what that amounts to.
//!
//! A question's state is the first row that fits:
//!
//! | It holds | State |
//! | --- | --- |
//! | Anything, while its condition fails | Hidden |
//! | Something that was carried over and is not confirmed | Unanswered |
//! | Anything, once it is left to the asker | Unanswered |
//! | A secret that was typed in another window, or before a restart | Unanswered |
//! | Text that does not have the format that was asked for | Unanswered |
//! | Only images or comments, in a text question that can do without text | Answered |
//! | Nothing, where an optional default was cleared | Answered, as "none" |
//! | Nothing, decided, where `min` is 0 | Answered, as "none" |
//! | Nothing | Unanswered |
//! | Anything, decided | Answered |
//! | Default choices, with or without text beside them | Default |
//! | The default text | Default |
//! | Other text | Answered |

mod answers;
mod aside;
mod carry;
mod changes;
mod comments;
mod edit;
mod facts;
mod follow_ups;
mod images;
mod merge;
mod outcome;
mod parts;
mod replay;
mod secrets;
mod shortcuts;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

pub use self::answers::{AnswerState, Answers};
use self::answers::{Decision, Marks};
pub use self::aside::SetAside;
pub use self::carry::Carried;
pub use self::changes::Changes;
pub use self::edit::{Edit, Refusal};
use self::follow_ups::FollowUps;
pub use self::images::image_name;
pub use self::merge::{EditId, EditLog, Writer};
pub use self::outcome::{Answer, Ending, Outcome};
pub use self::replay::Replay;
pub use self::secrets::{Disclosure, Handover, MASK};
use crate::document::Document;
use crate::form::{Form, Question};
use crate::place::Slot;
use crate::problem::Problem;
use crate::shapes::{Rows, Selection};
use crate::text::{Text, trim_block};

#[derive(Clone, Debug)]
pub struct Sheet {
    form: Arc<Form>,
    answers: Answers,
    /// The answers as the asker filled them in.
    untouched: Answers,
    follow_ups: FollowUps,
    secrets: BTreeMap<usize, secrets::Secret>,
    /// A program gave the answers, so no result may call them the user's.
    pub is_by_script: bool,
}

impl Sheet {
    pub fn new(form: impl Into<Arc<Form>>) -> Self {
        let form = form.into();
        let marks = |question: &Question| Marks::new(question, question.default_choices(), Decision::Open).into();
        let mut answers =
            Answers { marks: form.questions.iter().map(marks).collect(), texts: [].into(), aside: [].into() };
        for (index, question) in form.questions.iter().enumerate() {
            answers.set_text(Slot::Answer(index), question.default_text().map_or("", Text::given));
        }
        let (follow_ups, untouched) = (FollowUps::new(&form), answers.clone());
        let mut sheet = Self { form, untouched, answers, follow_ups, secrets: BTreeMap::new(), is_by_script: false };
        for question in 0..sheet.form.questions.len() {
            sheet.update_follow_ups(question);
        }
        sheet
    }

    /// The same form, with nothing entered.
    pub fn blank(&self) -> Self {
        let mut blank = Self { secrets: [].into(), is_by_script: false, ..self.clone() };
        blank.apply(&Changes::between(&self.answers, &self.untouched));
        blank
    }

    pub fn form(&self) -> &Form {
        &self.form
    }

    pub fn answers(&self) -> &Answers {
        &self.answers
    }

    pub fn question(&self, question: usize) -> &Question {
        &self.form.questions[question]
    }

    pub fn document(&self, question: usize) -> Option<&Document> {
        self.question(question).document.as_ref()
    }

    pub fn rows_of(&self, question: usize) -> Option<&Rows> {
        self.question(question).rows()
    }

    fn marks(&self, question: usize) -> &Marks {
        &self.answers.marks[question]
    }

    /// The typed answer, unless it is blank or the question is left to the asker.
    fn typed_answer(&self, question: usize) -> Option<&str> {
        self.written(Slot::Answer(question)).filter(|_| !self.is_delegated(question))
    }

    fn update_follow_ups(&mut self, changed: usize) {
        let mut follow_ups = std::mem::take(&mut self.follow_ups);
        follow_ups.update(&self.form, changed, self.typed_answer(changed), |when| self.meets(when));
        self.follow_ups = follow_ups;
    }

    /// Whether the choices or the Other row of a follow-up's question bring it up. Of a ranking, the first place does.
    fn meets(&self, when: &crate::form::When) -> bool {
        let is_met = if self.question(when.question).traits().is_ordered {
            self.selected(when.question).next().is_some_and(|first| when.choices.contains(&first))
        } else {
            let (marks, counts) = (self.marks(when.question), self.marks_count(when.question));
            counts && when.choices.iter().any(|&choice| marks.selection.count_in(choice..choice + 1) > 0)
        };
        is_met || (when.other && self.text_counts(when.question))
    }

    pub fn has_slot(&self, slot: Slot) -> bool {
        let Some(index) = slot.question() else { return true };
        self.form.questions.get(index).is_some_and(|question| match slot {
            Slot::ChoiceNote(_, choice) => choice < question.choices().len(),
            Slot::Asks(_) => self.form.shortcuts.delegate,
            Slot::Images(_) => self.form.shortcuts.accept,
            Slot::Comment(_, from, to) => {
                from <= to && self.document(index).is_some_and(|document| to < document.line_count())
            }
            Slot::Additional | Slot::Answer(_) | Slot::QuestionNote(_) => true,
        })
    }

    /// The text exactly as it stands in its editor.
    pub fn text(&self, slot: Slot) -> &str {
        self.typed_secret(slot).unwrap_or_else(|| self.answers.text(slot))
    }

    /// Every text that is not empty, secrets apart.
    pub fn texts(&self) -> impl Iterator<Item = (Slot, &str)> {
        self.answers.texts.keys().map(|&slot| (slot, self.answers.text(slot)))
    }

    pub fn typed_secret(&self, slot: Slot) -> Option<&str> {
        let Slot::Answer(question) = slot else { return None };
        Some(&self.secrets.get(&question)?.text)
    }

    /// The text, unless it is blank. White space around it is dropped, unless a program put some there.
    pub fn written(&self, slot: Slot) -> Option<&str> {
        let (text, default) = (self.text(slot), self.untouched.text(slot));
        let is_given =
            matches!(slot, Slot::Answer(question) if self.marks(question).is_verbatim) || self.is_untouched(slot);
        let is_padded = default.starts_with(char::is_whitespace) || default.ends_with(char::is_whitespace);
        let written = if is_given || (is_padded && !text.trim().is_empty()) { text } else { trim_block(text) };
        (!written.is_empty()).then_some(if self.is_secret(slot) { MASK } else { written })
    }

    /// The text, unless it is blank or the asker's default.
    pub fn own_text(&self, slot: Slot) -> Option<&str> {
        if self.is_untouched(slot) { None } else { self.written(slot) }
    }

    /// Whether the first thing that is typed there takes the place of its text: a default of one line, or a secret.
    pub fn is_replaced_by_typing(&self, slot: Slot) -> bool {
        let is_short_default = self.own_text(slot).is_none() && !self.text(slot).contains('\n');
        self.written(slot).is_some() && (is_short_default || self.is_secret(slot))
    }

    pub fn choice_notes(&self, question: usize) -> impl Iterator<Item = (usize, &str)> {
        let slots = Slot::ChoiceNote(question, 0)..=Slot::ChoiceNote(question, usize::MAX);
        self.answers.texts.range(slots).filter_map(|(&slot, _)| match slot {
            Slot::ChoiceNote(_, choice) => Some((choice, self.written(slot)?)),
            _ => None,
        })
    }

    /// Whether the typed text is, or is part of, the answer. Otherwise it is a remark on a radio's pick.
    pub fn text_counts(&self, question: usize) -> bool {
        let is_remark =
            self.question(question).traits().picks_one && !self.marks(question).selection.gives_way_to_text();
        !is_remark && self.typed_answer(question).is_some()
    }

    /// Whether the selection is, or is part of, the answer.
    fn marks_count(&self, index: usize) -> bool {
        let (question, marks) = (self.question(index), self.marks(index));
        match marks.decision {
            Decision::Delegated => false,
            // The order in which the options were listed is nobody's ranking.
            Decision::Open if question.traits().is_ordered => !question.default_choices().is_empty(),
            _ => !(marks.selection.gives_way_to_text() && self.typed_answer(index).is_some()),
        }
    }

    pub fn is_picked(&self, question: usize, choice: usize) -> bool {
        self.count_in(question, choice..choice + 1) > 0 && self.marks_count(question)
    }

    /// The choices that the question holds: the picks, or a ranking once there is one.
    pub fn selected(&self, question: usize) -> impl Iterator<Item = usize> {
        self.marks(question).selection.chosen().take(if self.marks_count(question) { usize::MAX } else { 0 })
    }

    /// Every choice of a ranking as it stands. Other shapes have none.
    pub fn order(&self, question: usize) -> &[usize] {
        if let Selection::Rank(order) = &self.marks(question).selection { &order.0 } else { &[] }
    }

    /// The option that a row has.
    pub fn cell(&self, question: usize, row: usize) -> Option<usize> {
        self.marks(question).cells()?.option(row)
    }

    /// Whether a row's answer was taken with the rest in one key.
    pub fn is_cell_accepted(&self, question: usize, row: usize) -> bool {
        self.marks(question).cells().is_some_and(|cells| cells.is_accepted(row))
    }

    /// How many of these options are ticked, or of these rows answered.
    pub fn count_in(&self, question: usize, entries: Range<usize>) -> usize {
        self.marks(question).selection.count_in(entries)
    }

    /// The same for the whole list, with text under Other as one more.
    fn count(&self, question: usize) -> usize {
        self.count_in(question, 0..self.question(question).choices().len()) + usize::from(self.text_counts(question))
    }

    /// A typed answer as its format reads it. `None` if there is none, or any text will do.
    fn formatted(&self, question: usize) -> Option<Result<String, Problem>> {
        self.question(question).format()?.read(self.typed_answer(question)?)
    }

    /// Why the typed answer does not have the question's format.
    pub fn format_problem(&self, question: usize) -> Option<Problem> {
        self.formatted(question)?.err()
    }

    /// Whether what it holds waits for the user to confirm it again.
    pub fn is_carried(&self, question: usize) -> bool {
        self.marks(question).decision == Decision::Carried
    }

    pub fn is_shown(&self, question: usize) -> bool {
        self.follow_ups.is_shown(question)
    }

    pub fn shown(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.form.questions.len()).filter(|&question| self.is_shown(question))
    }

    /// The question to ask next. On the way back to the review, that is only one that still wants an answer.
    pub fn next_after(&self, question: usize, returning: bool) -> Option<usize> {
        let is_new = |later: usize| {
            self.question(later).when.as_ref().is_some_and(|when| when.question == question) && self.is_open(later)
        };
        let is_due = |later: usize| is_new(later) || self.problem(later).is_some();
        self.shown().find(|&later| later > question && (!returning || is_due(later)))
    }

    pub fn state(&self, index: usize) -> AnswerState {
        let (question, decision) = (self.question(index), self.marks(index).decision);
        let is_decided = matches!(decision, Decision::Decided | Decision::Accepted);
        if !self.is_shown(index) {
            AnswerState::Hidden
        } else if matches!(decision, Decision::Carried | Decision::Delegated)
            || self.format_problem(index).is_some()
            || self.is_secret_missing(index)
        {
            AnswerState::Unanswered
        } else if self.is_blank(index) && (self.is_answered_by_images(index) || self.is_answered_by_comments(index)) {
            AnswerState::Answered
        } else if self.is_blank(index) {
            // Silence would leave the asker's default standing, so clearing it says "none".
            let had_default = !question.default_choices().is_empty() || question.default_text().is_some();
            let is_none = (had_default && !question.required) || (is_decided && question.can_be_empty());
            if is_none { AnswerState::Answered } else { AnswerState::Unanswered }
        } else if !is_decided && (self.selected(index).next().is_some() || self.has_default_text(index)) {
            AnswerState::Default
        } else {
            AnswerState::Answered
        }
    }

    fn has_default_text(&self, question: usize) -> bool {
        let slot = Slot::Answer(question);
        self.is_untouched(slot) || self.text(slot).trim() == self.untouched.text(slot).trim()
    }

    fn is_untouched(&self, slot: Slot) -> bool {
        self.typed_secret(slot).map_or_else(
            || self.answers.texts.get(&slot) == self.untouched.texts.get(&slot),
            |text| text == self.untouched.text(slot),
        )
    }

    /// Whether the user has picked, typed, cleared or confirmed anything in it. Notes do not count.
    fn has_own_answer(&self, question: usize) -> bool {
        let (marks, untouched) = (self.marks(question), &self.untouched.marks[question]);
        marks.decision != Decision::Open
            || marks.has_secret
            || !marks.selection.chosen().eq(untouched.selection.chosen())
            || !self.has_default_text(question)
    }

    fn is_blank(&self, question: usize) -> bool {
        let has_rows =
            self.marks(question).cells().is_some_and(|cells| !cells.are_all_open()) && self.marks_count(question);
        !has_rows && !self.text_counts(question) && self.selected(question).next().is_none()
    }

    pub fn problem(&self, index: usize) -> Option<Problem> {
        let question = self.question(index);
        let state = self.state(index);
        if self.is_secret_missing(index) {
            return Some(Problem::SecretMissing);
        }
        let can_stay_open = !question.required
            || self.is_delegated(index)
            || self.asks_back(index)
            || self.is_answered_by_comments(index);
        if can_stay_open && self.rows_of(index).is_some() {
            return None;
        }
        if state == AnswerState::Hidden || (can_stay_open && (self.is_blank(index) || self.is_carried(index))) {
            return None;
        }
        let unanswered =
            if self.is_carried(index) && !self.is_blank(index) { Problem::Unconfirmed } else { Problem::Required };
        self.format_problem(index)
            .or_else(|| question.shape.rules().count_problem(self.count(index)))
            .or((state == AnswerState::Unanswered).then_some(unanswered))
    }

    pub fn first_problem(&self) -> Option<(usize, Problem)> {
        (0..self.form.questions.len()).find_map(|question| Some((question, self.problem(question)?)))
    }
}
