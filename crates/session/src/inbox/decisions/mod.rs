//! The user's latest decisions. Those on one subject in one project share a small file, so that a new form's look at them
//! costs the same however many forms have ended.

mod same_question;

use std::sync::Arc;

use askform_core::{AnswerState, Format, Label, LastTime, Question, Sheet, Slot, shorten};
use serde::{Deserialize, Serialize};

use self::same_question::{Wording, plain_label};
use super::folder::{Inbox, StoreError};
use crate::AskedForm;
use crate::drafts::digest;

const FOLDER: &str = "decisions";
/// On one subject.
const MOST_KEPT: usize = 8;
/// A longer question, or one with more or longer options, is unlikely to come again.
const QUESTION_BYTES: usize = 400;
const MOST_OPTIONS: usize = 20;
const TEXT_LENGTH: usize = 120;

#[derive(Default, Serialize, Deserialize)]
struct Decisions {
    /// Oldest first.
    decisions: Vec<Decision>,
}

#[derive(Serialize, Deserialize)]
struct Decision {
    question: String,
    options: Vec<Label>,
    chosen: Vec<Label>,
    text: Option<Label>,
    note: Option<Label>,
    at: u64,
}

impl Inbox {
    /// Gives the form what the user said last time. A file that cannot be read only costs it that.
    pub(crate) fn find_last_time(&self, asked: &mut AskedForm, project: &str) {
        let questions = asked.form.questions.iter().enumerate().filter(|(_, question)| can_come_again(question));
        let found = questions.filter_map(|(index, question)| {
            let wording = Wording::new(&question.prompt, question.choices().iter().map(|choice| &*choice.label));
            let Decisions { decisions } = self.read(&file_of(project, &wording)).ok()??;
            let last = decisions.iter().rfind(|it| it.wording().is_same_as(&wording))?;
            Some(last.hint(index, question, self.now()))
        });
        let found: Vec<LastTime> = found.collect();
        if !found.is_empty() {
            Arc::make_mut(&mut asked.form).last_time = found;
        }
    }

    /// Remembers the user's own answers in a form that has been submitted.
    pub(crate) fn remember_decisions(&self, sent: &Sheet, project: &str) {
        let own = sent.shown().filter(|_| !sent.is_by_script);
        for decision in own.filter_map(|index| Decision::of(sent, index, self.now())) {
            // If it fails, the next form has no hint.
            let _ = self.remember_decision(decision, project);
        }
    }

    fn remember_decision(&self, new: Decision, project: &str) -> Result<(), StoreError> {
        let file = file_of(project, &new.wording());
        let mut kept: Decisions = match self.read(&file) {
            Ok(kept) => kept.unwrap_or_default(),
            Err(StoreError::Damaged { .. }) => Decisions::default(),
            Err(error) => return Err(error),
        };
        kept.decisions.retain(|old| (&old.question, &old.options) != (&new.question, &new.options));
        kept.decisions.push(new);
        kept.decisions.drain(..kept.decisions.len().saturating_sub(MOST_KEPT));
        self.replace(&file, &kept)
    }

    pub(super) fn sweep_decisions(&self, cutoff: u64) -> Result<(), StoreError> {
        for file in self.share_of_one_sweep(self.names(FOLDER)?).iter().map(|name| format!("{FOLDER}/{name}")) {
            let Ok(Some(Decisions { mut decisions })) = self.read(&file) else { continue };
            let count = decisions.len();
            decisions.retain(|decision| decision.at >= cutoff);
            if decisions.is_empty() {
                self.remove(&file)?;
            } else if decisions.len() < count {
                self.replace(&file, &Decisions { decisions })?;
            }
        }
        Ok(())
    }
}

impl Decision {
    fn of(sent: &Sheet, index: usize, at: u64) -> Option<Self> {
        let question = sent.question(index);
        if !can_come_again(question) || sent.state(index) != AnswerState::Answered {
            return None;
        }
        let brief = |text: &str| Label::new(&shorten(text, TEXT_LENGTH));
        let (typed, is_answer) = (sent.written(Slot::Answer(index)), sent.text_counts(index));
        let on_chosen = sent.selected(index).filter_map(|choice| sent.written(Slot::ChoiceNote(index, choice)));
        let others = sent.choice_notes(index).filter(|&(choice, _)| !sent.is_picked(index, choice));
        let mut notes = on_chosen
            .chain(typed.filter(|_| !is_answer))
            .chain(sent.written(Slot::QuestionNote(index)))
            .map(str::to_owned)
            .chain(others.map(|(choice, note)| format!("{}: {note}", question.choices()[choice].label)));
        let decision = Self {
            question: question.prompt.to_string(),
            options: question.choices().iter().map(|choice| brief(&choice.label)).collect(),
            chosen: sent.selected(index).map(|choice| brief(&question.choices()[choice].label)).collect(),
            text: typed.filter(|_| is_answer).map(brief),
            note: notes.next().map(|note| brief(&note)),
            at,
        };
        (decision.text.is_some() || !decision.chosen.is_empty()).then_some(decision)
    }

    fn wording(&self) -> Wording {
        Wording::new(&self.question, self.options.iter().map(|label| &**label))
    }

    fn hint(&self, index: usize, question: &Question, now: u64) -> LastTime {
        let chosen: Vec<String> = self.chosen.iter().map(|label| plain_label(label)).collect();
        let was_chosen = |&choice: &usize| chosen.contains(&plain_label(&question.choices()[choice].label));
        let choices: Vec<usize> = (0..question.choices().len()).filter(was_chosen).collect();
        let parts: Vec<&str> = self.chosen.iter().chain(&self.text).map(|part| &**part).collect();
        let (answer, is_on_options) = (Label::new(&parts.join(", ")), choices.len() == parts.len());
        LastTime { question: index, choices, is_on_options, answer, note: self.note.clone(), at: self.at, seen_at: now }
    }
}

/// A verdict on one document says nothing of another, and rows and rankings are about their own items.
fn can_come_again(question: &Question) -> bool {
    let is_about_items = question.document.is_some() || question.rows().is_some() || question.traits().is_ordered;
    let is_small = question.prompt.len() <= QUESTION_BYTES
        && question.choices().len() <= MOST_OPTIONS
        && question.choices().iter().all(|choice| choice.label.len() <= TEXT_LENGTH);
    is_small && !is_about_items && question.format() != Some(Format::Secret)
}

fn file_of(project: &str, wording: &Wording) -> String {
    format!("{FOLDER}/{}", digest(&format!("{project}\n{}", wording.subject)))
}
