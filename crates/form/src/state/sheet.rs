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
//! | Text that is not the number that was asked for | Unanswered |
//! | Only images, in a text question that can do without text | Answered |
//! | Nothing, where an optional default was cleared | Answered, as "none" |
//! | Nothing, decided, where `min` is 0 | Answered, as "none" |
//! | Nothing | Unanswered |
//! | Anything, decided | Answered |
//! | Default choices, with or without text beside them | Default |
//! | The default text | Default |
//! | Other text | Answered |

use std::collections::BTreeMap;
use std::sync::Arc;

use super::answers::{AnswerState, Answers, MASK, Marks, Problem, Secret, Standing};
use super::follow_ups::FollowUps;
use super::kinds::Entry;
use super::model::{Form, Question, Shortcuts};
use super::place::Slot;
use super::refinements::Refinement;

use crate::base::{Lang, Text, trim_block};

#[derive(Clone, Debug)]
pub struct Sheet {
    pub(super) form: Arc<Form>,
    pub(super) answers: Answers,
    /// As the asker filled it in.
    pub(super) untouched: Answers,
    pub(super) follow_ups: FollowUps,
    pub(crate) shortcuts: Shortcuts,
    /// One for each question.
    pub(super) refinements: Arc<[Refinement]>,
    pub(super) secrets: BTreeMap<usize, Secret>,
    /// A program gave the answers, so no result may call them the user's.
    pub is_by_script: bool,
}

impl Sheet {
    pub fn new(form: Form) -> Self {
        Self::refined(form, Vec::new())
    }

    #[doc(hidden)]
    pub fn refined(form: Form, mut refinements: Vec<Refinement>) -> Self {
        refinements.resize_with(form.questions.len(), Refinement::default);
        let marks = |question: &Question| question.kind.rules().marks(question, &question.default_choices).into();
        let mut answers = Answers { marks: form.questions.iter().map(marks).collect(), texts: [].into() };
        for (index, question) in form.questions.iter().enumerate() {
            answers.set_text(Slot::Answer(index), question.default_text.as_ref().map_or("", Text::given));
        }
        let follow_ups = FollowUps::new(&form);
        let mut sheet = Self {
            form: form.into(),
            untouched: answers.clone(),
            answers,
            follow_ups,
            shortcuts: Shortcuts::default(),
            refinements: refinements.into(),
            secrets: BTreeMap::new(),
            is_by_script: false,
        };
        for question in 0..sheet.form.questions.len() {
            sheet.update_follow_ups(question);
        }
        sheet
    }

    /// The same, with the message that its questions were taken from.
    #[doc(hidden)]
    #[must_use]
    pub fn taken_from(mut self, source: Option<Text>) -> Self {
        Arc::make_mut(&mut self.form).source = source;
        self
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

    #[doc(hidden)]
    pub fn refinement(&self, question: usize) -> &Refinement {
        &self.refinements[question]
    }

    pub(super) fn marks(&self, question: usize) -> &Marks {
        &self.answers.marks[question]
    }

    fn entry(&self, index: usize) -> Entry<'_> {
        let text = if self.is_delegated(index) { None } else { self.written(Slot::Answer(index)) };
        Entry { question: self.question(index), marks: self.marks(index), text }
    }

    pub(super) fn update_follow_ups(&mut self, changed: usize) {
        let mut follow_ups = std::mem::take(&mut self.follow_ups);
        follow_ups.update(&self.form, changed, self.entry(changed));
        self.follow_ups = follow_ups;
    }

    #[doc(hidden)]
    pub fn has_slot(&self, slot: Slot) -> bool {
        let Some(index) = slot.question() else { return true };
        self.form.questions.get(index).is_some_and(|question| match slot {
            Slot::ChoiceNote(_, choice) => choice < question.choices.len(),
            Slot::Asks(_) => self.shortcuts.delegate,
            Slot::Images(_) => self.shortcuts.accept,
            Slot::Comment(_, from, to) => from <= to && self.paper(index).is_some_and(|paper| to < paper.line_count()),
            Slot::Additional | Slot::Answer(_) | Slot::QuestionNote(_) => true,
        })
    }

    /// The text exactly as it stands in its editor.
    #[doc(hidden)]
    pub fn text(&self, slot: Slot) -> &str {
        self.typed_secret(slot).unwrap_or_else(|| self.answers.text(slot))
    }

    /// Every text that is not empty, secrets apart.
    #[doc(hidden)]
    pub fn texts(&self) -> impl Iterator<Item = (Slot, &str)> {
        self.answers.texts.keys().map(|&slot| (slot, self.answers.text(slot)))
    }

    fn typed_secret(&self, slot: Slot) -> Option<&str> {
        let Slot::Answer(question) = slot else { return None };
        Some(&self.secrets.get(&question)?.text)
    }

    /// The text, unless it is blank. White space around it is dropped, unless a program put some there.
    #[doc(hidden)]
    pub fn written(&self, slot: Slot) -> Option<&str> {
        let (text, default) = (self.text(slot), self.untouched.text(slot));
        let is_given =
            matches!(slot, Slot::Answer(question) if self.marks(question).is_verbatim) || self.is_untouched(slot);
        let is_padded = default.starts_with(char::is_whitespace) || default.ends_with(char::is_whitespace);
        let written = if is_given || (is_padded && !text.trim().is_empty()) { text } else { trim_block(text) };
        (!written.is_empty()).then_some(if self.is_secret(slot) { MASK } else { written })
    }

    /// The text, unless it is blank or the asker's default.
    #[doc(hidden)]
    pub fn own_text(&self, slot: Slot) -> Option<&str> {
        if self.is_untouched(slot) { None } else { self.written(slot) }
    }

    pub(crate) fn choice_notes(&self, question: usize) -> impl Iterator<Item = (usize, &str)> {
        let slots = Slot::ChoiceNote(question, 0)..=Slot::ChoiceNote(question, usize::MAX);
        self.answers.texts.range(slots).filter_map(|(&slot, _)| match slot {
            Slot::ChoiceNote(_, choice) => Some((choice, self.written(slot)?)),
            _ => None,
        })
    }

    /// Whether the typed text is, or is part of, the answer. Otherwise it is a remark on a radio's pick.
    #[doc(hidden)]
    pub fn text_counts(&self, question: usize) -> bool {
        self.question(question).kind.rules().text_counts(self.entry(question))
    }

    pub(super) fn marks_count(&self, question: usize) -> bool {
        !self.is_delegated(question) && self.question(question).kind.rules().marks_count(self.entry(question))
    }

    pub(crate) fn is_picked(&self, question: usize, choice: usize) -> bool {
        self.marks(question).picked.contains(choice) && self.marks_count(question)
    }

    /// The choices that the question holds: the picks, or a ranking once there is one.
    #[doc(hidden)]
    pub fn selected(&self, question: usize) -> impl Iterator<Item = usize> {
        self.marks(question).choices().take(if self.marks_count(question) { usize::MAX } else { 0 })
    }

    /// Every choice of a ranking as it stands. Other kinds have none.
    #[doc(hidden)]
    pub fn order(&self, question: usize) -> &[usize] {
        &self.marks(question).order
    }

    pub(crate) fn ticks_in(&self, question: usize, choices: std::ops::Range<usize>) -> usize {
        self.marks(question).picked.count_ones(choices)
    }

    /// Ticks, with text under Other as one more.
    pub(crate) fn count(&self, question: usize) -> usize {
        self.marks(question).picked.count_ones(..) + usize::from(self.text_counts(question))
    }

    /// Whether what it holds waits for the user to confirm it again.
    #[doc(hidden)]
    pub fn is_carried(&self, question: usize) -> bool {
        self.marks(question).standing == Standing::Carried
    }

    pub fn is_shown(&self, question: usize) -> bool {
        self.follow_ups.is_shown(question)
    }

    #[doc(hidden)]
    pub fn shown(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.form.questions.len()).filter(|&question| self.is_shown(question))
    }

    /// The question to ask next. On the way back to the review, that is only one that still wants an answer.
    pub(crate) fn next_after(&self, question: usize, returning: bool) -> Option<usize> {
        let is_new = |later: usize| {
            self.question(later).when.as_ref().is_some_and(|when| when.question == question) && self.is_open(later)
        };
        let is_due = |later: usize| is_new(later) || self.problem(later).is_some();
        self.shown().find(|&later| later > question && (!returning || is_due(later)))
    }

    #[doc(hidden)]
    pub fn state(&self, index: usize) -> AnswerState {
        let (question, standing) = (self.question(index), self.marks(index).standing);
        let is_decided = matches!(standing, Standing::Decided | Standing::Accepted);
        if !self.is_shown(index) {
            AnswerState::Hidden
        } else if matches!(standing, Standing::Carried | Standing::Delegated)
            || self.flaw(index).is_some()
            || self.is_secret_missing(index)
        {
            AnswerState::Unanswered
        } else if self.is_blank(index) && self.is_answered_by_images(index) {
            AnswerState::Answered
        } else if self.is_blank(index) {
            // Silence would leave the asker's default standing, so clearing it says "none".
            let had_default = !question.default_choices.is_empty() || question.default_text.is_some();
            let is_none = (had_default && !question.required) || (is_decided && question.min == Some(0));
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
    pub(super) fn has_own_answer(&self, question: usize) -> bool {
        let (marks, untouched) = (self.marks(question), &self.untouched.marks[question]);
        marks.standing != Standing::Open
            || marks.has_secret
            || marks.picked != untouched.picked
            || !self.has_default_text(question)
    }

    fn is_blank(&self, question: usize) -> bool {
        !self.text_counts(question) && self.selected(question).next().is_none()
    }

    pub fn problem(&self, index: usize) -> Option<Problem> {
        let question = self.question(index);
        let state = self.state(index);
        if self.is_secret_missing(index) {
            return Some(Problem::Required);
        }
        // Where no verdict is asked for, comments are the reply.
        let has_comments = question.kind.traits().is_typed && self.comments(index).next().is_some();
        let can_stay_open = !question.required || self.is_delegated(index) || self.asks_back(index) || has_comments;
        if can_stay_open && self.grid(index).is_some() {
            return None;
        }
        if state == AnswerState::Hidden || (can_stay_open && (self.is_blank(index) || self.is_carried(index))) {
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

    /// A question's problem, in words for the user.
    #[doc(hidden)]
    pub fn explain(&self, question: usize, problem: Problem, lang: Lang) -> String {
        if let Some(flaw) = self.flaw(question) {
            return flaw.explain(lang);
        } else if self.is_secret_missing(question) {
            return lang.text("problem.secretAgain").to_owned();
        } else if let open @ 1.. = self.open_rows(question) {
            return lang.fill("problem.openRows", &[("n", &open)]);
        }
        if problem == Problem::Required && self.is_carried(question) && !self.is_blank(question) {
            return lang.text("problem.carried").to_owned();
        }
        lang.problem(problem)
    }
}
