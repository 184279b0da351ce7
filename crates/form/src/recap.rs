//! A question's answer in brief, as the review and the transcript show it.

use crate::lang::Lang;
use crate::line::{Host, Line, Role};
use crate::model::Kind;
use crate::outcome::AnswerState;
use crate::sheet::{Field, Sheet};
use crate::text::{Label, shorten};
use crate::wrap::wrap_plain;

/// A recap names this many choices and counts the rest.
const LISTED: usize = 40;
const SUBJECT_LENGTH: usize = 40;

#[derive(Clone, Debug)]
pub struct Recap {
    pub heading: String,
    pub state: AnswerState,
    pub selected: Vec<String>,
    pub is_ranking: bool,
    pub text: Option<String>,
    pub notes: Vec<RecapNote>,
    pub left_out: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct RecapNote {
    /// The choice that it is on, if any.
    pub subject: Option<String>,
    pub text: String,
}

impl Sheet {
    pub(crate) fn recap(&self, index: usize) -> Recap {
        let question = self.question(index);
        let label = |choice: usize| question.choices[choice].label.to_string();
        let on_choices = self.choice_notes(index).map(|(choice, note)| (Some(label(choice)), note));
        let notes = on_choices.chain(self.written(Field::QuestionNote(index)).map(|note| (None, note)));
        Recap {
            heading: question.header.to_string(),
            state: self.state(index),
            selected: self.selected(index).map(label).collect(),
            is_ranking: question.kind == Kind::Rank,
            text: self.written(Field::Answer(index)).map(str::to_owned),
            notes: notes.map(|(subject, text)| RecapNote { subject, text: text.to_owned() }).collect(),
            left_out: Vec::new(),
        }
    }
}

impl AnswerState {
    pub(crate) fn mark(self) -> (&'static str, Role) {
        match self {
            Self::Answered => ("✓", Role::Success),
            Self::Default => ("•", Role::Muted),
            Self::Unanswered | Self::Hidden => ("○", Role::Dim),
        }
    }
}

impl RecapNote {
    pub(crate) fn text(&self, lang: Lang) -> String {
        match &self.subject {
            Some(subject) => format!("✎ {}: {}", shorten(subject, SUBJECT_LENGTH), self.text),
            None => format!("✎ {}: {}", lang.text("row.note"), self.text),
        }
    }
}

impl Recap {
    pub fn new(heading: String, state: AnswerState, selected: Vec<String>) -> Self {
        Self { heading, state, selected, is_ranking: false, text: None, notes: Vec::new(), left_out: Vec::new() }
    }

    /// The answer as plain text.
    pub(crate) fn answer(&self, lang: Lang) -> String {
        let listed = list(lang, &self.selected, if self.is_ranking { " › " } else { ", " });
        let answer = match (&self.text, self.state) {
            (_, AnswerState::Unanswered | AnswerState::Hidden) => lang.text("recap.unanswered").to_owned(),
            (None, _) if listed.is_empty() => lang.text("recap.none").to_owned(),
            (None, _) => listed,
            (Some(text), _) if listed.is_empty() => text.clone(),
            (Some(text), _) => format!("{listed} + {text}"),
        };
        if self.state == AnswerState::Default { format!("{answer} ({})", lang.text("recap.default")) } else { answer }
    }

    /// The answer and then each note, every one of them cut to `lines_each` lines.
    pub fn lines(&self, host: &dyn Host, lang: Lang, width: usize, lines_each: usize) -> Vec<Line> {
        let (mark, role) = self.state.mark();
        let heading = Line::of(host, &Label::new(&self.heading), Role::Muted).clip(host, width / 2);
        let colon = if self.heading.ends_with(['?', '？', ':']) { " " } else { ": " };
        let lead = Line::of(host, mark, role).pad(2).join(heading).with(host, colon, Role::Muted);
        let role = if self.state == AnswerState::Unanswered { Role::Dim } else { Role::Text };
        let answer = wrap_plain(host, &self.answer(lang), role, width.saturating_sub(lead.width()), lines_each);
        let mut lines = hang(lead, answer);

        let left_out = (!self.left_out.is_empty())
            .then(|| (format!("{}: {}", lang.text("recap.leftOut"), list(lang, &self.left_out, ", ")), Role::Dim));
        for (text, role) in self.notes.iter().map(|note| (note.text(lang), Role::Warning)).chain(left_out) {
            lines.extend(hang(Line::blank(2), wrap_plain(host, &text, role, width.saturating_sub(2), lines_each)));
        }
        lines
    }
}

fn list(lang: Lang, labels: &[String], separator: &str) -> String {
    let listed = labels[..labels.len().min(LISTED)].join(separator);
    match labels.len().saturating_sub(LISTED) {
        0 => listed,
        more => format!("{listed} {}", lang.fill("recap.more", &[("n", &more)])),
    }
}

/// Puts `lead` before the first line and indents the others to match.
pub(crate) fn hang(lead: Line, lines: Vec<Line>) -> Vec<Line> {
    let indent = lead.width();
    let mut lines = lines.into_iter();
    let first = lead.join(lines.next().unwrap_or_default());
    [first].into_iter().chain(lines.map(|line| Line::blank(indent).join(line))).collect()
}
