//! What the user has said so far, and the rules for changing it. Both presenters go through here.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use crate::model::{Form, Kind, Question};
use crate::outcome::AnswerState;
use crate::text::{trim_block, typed};

/// A place where the user can type. The numbers are a question's index, then a choice's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Field {
    Additional,
    /// A text question's answer, or what is typed under Other.
    Answer(usize),
    QuestionNote(usize),
    ChoiceNote(usize, usize),
}

/// Why an answer cannot stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Required,
    TooFew(usize),
    TooMany(usize),
}

/// One question's selection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Marks {
    pub picked: FixedBitSet,
    /// Every choice of a rank question, best first.
    pub order: Vec<usize>,
    /// In a radio question, the text under Other came after the pick.
    pub typed_last: bool,
    /// The user chose or confirmed this.
    pub decided: bool,
}

/// Everything that the user has entered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answers {
    pub(crate) marks: Vec<Marks>,
    pub(crate) texts: BTreeMap<Field, String>,
}

#[derive(Clone, Debug)]
pub struct Sheet {
    form: Form,
    pub(crate) answers: Answers,
}

impl Marks {
    /// Indices that the question does not have are passed over, and a partial order is completed.
    pub(crate) fn new(question: &Question, chosen: &[usize]) -> Self {
        let count = question.choices.len();
        let mut picked = FixedBitSet::with_capacity(count);
        let limit = if question.kind == Kind::Radio { 1 } else { count };
        let mut order: Vec<usize> =
            chosen.iter().copied().filter(|&choice| choice < count && !picked.put(choice)).take(limit).collect();
        if question.kind == Kind::Rank {
            order.extend(picked.zeroes());
            picked.clear();
        } else {
            order = Vec::new();
        }
        Self { picked, order, typed_last: false, decided: false }
    }
}

impl Sheet {
    pub fn new(form: Form) -> Self {
        let questions = form.questions.iter();
        let marks = questions.clone().map(|question| Marks::new(question, &question.default_choices)).collect();
        let texts = questions
            .enumerate()
            .filter_map(|(index, question)| Some((Field::Answer(index), question.default_text.as_ref()?.to_string())))
            .collect();
        Self { form, answers: Answers { marks, texts } }
    }

    pub fn form(&self) -> &Form {
        &self.form
    }

    pub fn answers(&self) -> &Answers {
        &self.answers
    }

    pub(crate) fn question(&self, question: usize) -> &Question {
        &self.form.questions[question]
    }

    pub(crate) fn marks(&self, question: usize) -> &Marks {
        &self.answers.marks[question]
    }

    pub(crate) fn marks_mut(&mut self, question: usize) -> &mut Marks {
        &mut self.answers.marks[question]
    }

    /// The field exactly as it stands in its editor.
    pub(crate) fn text(&self, field: Field) -> &str {
        self.answers.texts.get(&field).map_or("", String::as_str)
    }

    /// The field's text, unless it is blank.
    pub(crate) fn written(&self, field: Field) -> Option<&str> {
        Some(trim_block(self.text(field))).filter(|text| !text.is_empty())
    }

    pub(crate) fn choice_notes(&self, question: usize) -> impl Iterator<Item = (usize, &str)> {
        let fields = Field::ChoiceNote(question, 0)..=Field::ChoiceNote(question, usize::MAX);
        self.answers.texts.range(fields).filter_map(|(&field, _)| match field {
            Field::ChoiceNote(_, choice) => Some((choice, self.written(field)?)),
            _ => None,
        })
    }

    /// Whether the text under Other is, or is part of, the answer. Otherwise it is a remark on a radio's pick.
    pub(crate) fn other_counts(&self, question: usize) -> bool {
        let marks = self.marks(question);
        let outranks_pick = self.question(question).kind != Kind::Radio || marks.typed_last || marks.picked.is_clear();
        outranks_pick && self.written(Field::Answer(question)).is_some()
    }

    fn picks_count(&self, question: usize) -> bool {
        self.question(question).kind != Kind::Radio || !self.other_counts(question)
    }

    pub(crate) fn is_picked(&self, question: usize, choice: usize) -> bool {
        self.marks(question).picked.contains(choice) && self.picks_count(question)
    }

    /// The choices in the answer: the picks, or a ranking once there is one.
    pub(crate) fn selected(&self, question: usize) -> impl Iterator<Item = usize> {
        let marks = self.marks(question);
        let ranked = marks.decided || !self.question(question).default_choices.is_empty();
        let order = ranked.then(|| marks.order.iter().copied());
        let picks = self.picks_count(question).then(|| marks.picked.ones());
        order.into_iter().flatten().chain(picks.into_iter().flatten())
    }

    /// Ticks, with text under Other as one more.
    pub(crate) fn count(&self, question: usize) -> usize {
        self.marks(question).picked.count_ones(..) + usize::from(self.other_counts(question))
    }

    pub fn is_shown(&self, mut question: usize) -> bool {
        while let Some(when) = &self.question(question).when {
            question = when.question;
            let holds = match self.question(question).kind {
                Kind::Text => self
                    .written(Field::Answer(question))
                    .is_some_and(|text| when.texts.iter().any(|wanted| wanted.to_lowercase() == text.to_lowercase())),
                Kind::Rank => self.selected(question).next().is_some_and(|first| when.choices.contains(&first)),
                Kind::Radio | Kind::Checkbox => {
                    when.choices.iter().any(|&choice| self.is_picked(question, choice))
                        || (when.other && self.other_counts(question))
                }
            };
            if !holds {
                return false;
            }
        }
        true
    }

    pub(crate) fn shown(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.form.questions.len()).filter(|&question| self.is_shown(question))
    }

    /// The question to ask next. On the way back to the review, that is only a follow-up that has no answer yet.
    pub(crate) fn next_after(&self, question: usize, returning: bool) -> Option<usize> {
        let is_due = |later: usize| self.question(later).when.is_some() && self.state(later) != AnswerState::Answered;
        self.shown().find(|&later| later > question && (!returning || is_due(later)))
    }

    pub(crate) fn state(&self, index: usize) -> AnswerState {
        if !self.is_shown(index) {
            return AnswerState::Hidden;
        }
        let (question, decided) = (self.question(index), self.marks(index).decided);
        let text = self.written(Field::Answer(index)).filter(|_| self.other_counts(index));
        if self.is_blank(index) {
            // Clearing what the asker had filled in says "none", where silence would leave their default standing.
            let had_default = !question.default_choices.is_empty() || question.default_text.is_some();
            let allows_none = question.min == Some(0) || (had_default && !question.required);
            return if decided && allows_none { AnswerState::Answered } else { AnswerState::Unanswered };
        }
        let wrote = text.is_some() && text != question.default_text.as_deref();
        if decided || wrote { AnswerState::Answered } else { AnswerState::Default }
    }

    fn is_blank(&self, question: usize) -> bool {
        !self.other_counts(question) && self.selected(question).next().is_none()
    }

    pub fn problem(&self, index: usize) -> Option<Problem> {
        let question = self.question(index);
        let state = self.state(index);
        if state == AnswerState::Hidden || (!question.required && self.is_blank(index)) {
            return None;
        }
        let count = self.count(index);
        match (question.min, question.max) {
            (Some(min), _) if count < min => Some(Problem::TooFew(min)),
            (_, Some(max)) if count > max => Some(Problem::TooMany(max)),
            _ => (state == AnswerState::Unanswered).then_some(Problem::Required),
        }
    }

    pub fn first_problem(&self) -> Option<(usize, Problem)> {
        (0..self.form.questions.len()).find_map(|question| Some((question, self.problem(question)?)))
    }

    /// Replaces the selection, or the ranking, as the user's decision.
    pub fn choose(&mut self, question: usize, choices: &[usize]) {
        *self.marks_mut(question) = Marks { decided: true, ..Marks::new(self.question(question), choices) };
    }

    /// Ticks or clears several choices, or none of them if that would pass the maximum.
    pub(crate) fn tick(&mut self, question: usize, choices: &[usize], on: bool) -> Result<(), Problem> {
        let added = choices.iter().filter(|&&choice| on && !self.is_picked(question, choice)).count();
        if let Some(max) = self.question(question).max.filter(|&max| added > 0 && self.count(question) + added > max) {
            return Err(Problem::TooMany(max));
        }
        let marks = self.marks_mut(question);
        for &choice in choices {
            marks.picked.set(choice, on);
        }
        // An empty list is an answer only once it is confirmed.
        marks.decided = !marks.picked.is_clear();
        Ok(())
    }

    pub(crate) fn toggle(&mut self, question: usize, choice: usize) -> Result<(), Problem> {
        self.tick(question, &[choice], !self.is_picked(question, choice))
    }

    /// Moves `choice` to `place` in the ranking.
    pub(crate) fn rank(&mut self, question: usize, choice: usize, place: usize) {
        let marks = self.marks_mut(question);
        marks.order.retain(|&other| other != choice);
        marks.order.insert(place.min(marks.order.len()), choice);
        marks.decided = true;
    }

    pub fn set_text(&mut self, field: Field, text: &str) {
        let text = typed(text);
        if text == self.text(field) {
            return;
        }
        if let Field::Answer(question) = field {
            match self.question(question).kind {
                Kind::Radio => self.prefer_other(question),
                Kind::Text => self.marks_mut(question).decided = false,
                Kind::Checkbox | Kind::Rank => {}
            }
        }
        if text.is_empty() {
            self.answers.texts.remove(&field);
        } else {
            self.answers.texts.insert(field, text);
        }
    }

    /// Makes the text under Other the answer of a radio question. The pick returns if the text is erased.
    pub(crate) fn prefer_other(&mut self, question: usize) {
        self.marks_mut(question).typed_last = true;
    }

    /// Accepts the answer as it stands, unless something is wrong with it.
    pub fn confirm(&mut self, question: usize) -> Result<(), Problem> {
        let before = self.marks(question).decided;
        // Confirming typed text says nothing about a default pick that lies under it.
        self.marks_mut(question).decided = before || self.picks_count(question);
        let problem = self.problem(question);
        if problem.is_some() {
            self.marks_mut(question).decided = before;
        }
        problem.map_or(Ok(()), Err)
    }
}
