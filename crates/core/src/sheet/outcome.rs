//! How a form ended, with everything that the user entered.

use std::collections::BTreeMap;

use super::answers::AnswerState;
use crate::{Sheet, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Submitted,
    Cancelled,
    /// The user wants to talk about the question with this index. With none, they reply to the whole form.
    Chat(Option<usize>),
    /// The host closed the form. The user decided nothing.
    Aborted,
    TimedOut,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub state: AnswerState,
    /// Indices of choices. For a ranking, all of them, best first.
    pub selected: Vec<usize>,
    /// Kept in any state, so that nothing typed is lost. It is an answer only where the state says so.
    pub text: Option<String>,
    pub note: Option<String>,
    pub choice_notes: BTreeMap<usize, String>,
    /// It is the asker's suggestion, taken with the rest in one key.
    pub is_accepted: bool,
    pub is_delegated: bool,
    /// The user's question about this one.
    pub asks: Option<String>,
    /// The paths of its images.
    pub images: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ending: Ending,
    /// One per question.
    pub answers: Vec<Answer>,
    pub additional: Option<String>,
}

impl Sheet {
    /// Without what was typed for questions that are not asked after all. The draft keeps that.
    pub fn as_sent(&self) -> Self {
        let mut sent = self.clone();
        for (slot, _) in self.texts().filter(|(slot, _)| slot.question().is_some_and(|it| !self.is_shown(it))) {
            sent.answers.set_text(slot, self.untouched.text(slot));
        }
        sent
    }

    /// With only its additional text, for a reply to the whole form. The draft keeps the rest.
    pub fn as_reply(&self) -> Self {
        let mut reply = self.blank();
        reply.answers.set_text(Slot::Additional, self.text(Slot::Additional));
        reply
    }

    pub fn outcome(&self, ending: Ending) -> Outcome {
        Outcome {
            ending,
            answers: (0..self.form().questions.len()).map(|question| self.answer(question)).collect(),
            additional: self.written(Slot::Additional).map(str::to_owned),
        }
    }

    /// A number is in its plain form. A default is no part of a question that was left to the asker.
    pub(crate) fn reported_text(&self, question: usize) -> Option<String> {
        let typed = if self.is_delegated(question) {
            self.own_text(Slot::Answer(question))
        } else {
            self.written(Slot::Answer(question))
        };
        self.formatted(question).and_then(Result::ok).or(typed.map(str::to_owned))
    }

    fn answer(&self, question: usize) -> Answer {
        let state = self.state(question);
        let counts = matches!(state, AnswerState::Answered | AnswerState::Default);
        Answer {
            state,
            selected: if counts { self.selected(question).collect() } else { Vec::new() },
            text: self.reported_text(question),
            note: self.written(Slot::QuestionNote(question)).map(str::to_owned),
            choice_notes: self.choice_notes(question).map(|(choice, note)| (choice, note.to_owned())).collect(),
            is_accepted: self.is_accepted(question),
            is_delegated: self.is_delegated(question) && self.is_shown(question),
            asks: self.written(Slot::Asks(question)).map(str::to_owned),
            images: self.images(question).into_iter().map(str::to_owned).collect(),
        }
    }
}
