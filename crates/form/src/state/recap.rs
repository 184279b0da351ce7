//! A question's answer in brief, as the review and the transcript show it.

use super::answers::AnswerState;
use super::comments::line_numbers;
use super::images::image_name;
use super::place::Slot;
use super::sheet::Sheet;
use super::shortcuts::Manner;
use crate::base::{Lang, shorten};

/// A recap names this many choices and counts the rest.
const LISTED: usize = 40;
const LABEL_LENGTH: usize = 400;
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
    /// The labels of a question's rows, under each option that any of them has.
    pub(super) fn groups(&self, index: usize) -> Vec<(String, Vec<String>)> {
        let options = self.grid(index).into_iter().flat_map(|grid| &grid.options);
        let mut groups: Vec<_> =
            options.map(|option| (shorten(&option.label, SUBJECT_LENGTH).into_owned(), Vec::new())).collect();
        for (row, choice) in self.question(index).choices.iter().enumerate().take(self.marks(index).cells.len()) {
            if let Some((_, rows)) = self.cell(index, row).map(|option| &mut groups[option]) {
                // Those past the list are only counted.
                rows.push(if rows.len() < LISTED {
                    shorten(&choice.label, LABEL_LENGTH).into_owned()
                } else {
                    String::new()
                });
            }
        }
        groups.retain(|(_, rows)| !rows.is_empty());
        groups
    }

    pub(crate) fn recap(&self, index: usize) -> Recap {
        let question = self.question(index);
        let label = |choice: usize| shorten(&question.choices[choice].label, LABEL_LENGTH).into_owned();
        let first_line = question.prompt.lines().next().unwrap_or("").replace(['*', '`'], "");
        let heading: &str =
            if question.header.is_stand_in() && !first_line.is_empty() { &first_line } else { &question.header };
        let on_choices = self.choice_notes(index).map(|(choice, note)| (Some(label(choice)), note));
        let on_lines = self.comments(index).map(|(lines, text)| (Some(line_numbers(&lines)), text));
        let notes = on_choices.chain(on_lines).chain(self.written(Slot::QuestionNote(index)).map(|note| (None, note)));
        Recap {
            heading: shorten(heading, LABEL_LENGTH).into_owned(),
            state: self.state(index),
            selected: self.grid(index).map_or_else(|| self.selected(index).map(label).collect(), |_| Vec::new()),
            is_ranking: question.kind.traits().is_ordered,
            text: self.reported_text(index),
            notes: notes.map(|(subject, text)| RecapNote { subject, text: text.to_owned() }).collect(),
            left_out: Vec::new(),
        }
    }
}

impl Manner {
    /// A line for each answer that rows have.
    pub(crate) fn grouped(&self, lang: Lang) -> impl Iterator<Item = String> {
        self.groups.iter().map(move |(option, rows)| format!("{option}: {}", list(lang, rows, ", ")))
    }

    pub(crate) fn asked(&self, lang: Lang) -> Option<String> {
        self.asks.as_ref().map(|asks| format!("? {}: {asks}", lang.text("row.asks")))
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

    /// What stands between the heading and the answer.
    pub(crate) fn colon(&self) -> &'static str {
        if self.heading.ends_with(['?', '？', ':']) { " " } else { ": " }
    }

    pub(crate) fn left_out(&self, lang: Lang) -> Option<String> {
        let names = list(lang, &self.left_out, ", ");
        (!names.is_empty()).then(|| format!("{}: {names}", lang.text("recap.leftOut")))
    }

    /// The answer as plain text.
    pub(crate) fn answer(&self, manner: &Manner, lang: Lang) -> String {
        let counts: Vec<String> =
            manner.groups.iter().map(|(option, rows)| format!("{} {option}", rows.len())).collect();
        let listed = list(lang, &self.selected, if self.is_ranking { " › " } else { ", " }) + &counts.join(" · ");
        let listed = match self.state {
            AnswerState::Default if !listed.is_empty() => format!("{listed} ({})", lang.text("recap.default")),
            _ => listed,
        };
        let held = match &self.text {
            None => listed,
            Some(text) if !listed.is_empty() => format!("{listed} + {text}"),
            Some(text) if self.state == AnswerState::Default => format!("{text} ({})", lang.text("recap.default")),
            Some(text) => text.clone(),
        };
        let images = manner.images.iter().map(|path| format!("▣ {}", image_name(path)));
        let held = Some(held).filter(|held| !held.is_empty()).into_iter().chain(images).collect::<Vec<_>>().join(" + ");
        match self.state {
            _ if manner.is_accepted => format!("{held} ({})", lang.text("recap.accepted")),
            _ if manner.is_delegated && held.is_empty() => lang.text("recap.delegated").to_owned(),
            _ if manner.is_delegated => format!("{} ({held})", lang.text("recap.delegated")),
            AnswerState::Unanswered if !held.is_empty() => format!("{held} ({})", lang.text("recap.unconfirmed")),
            AnswerState::Unanswered | AnswerState::Hidden => lang.text("recap.unanswered").to_owned(),
            _ if held.is_empty() => lang.text("recap.none").to_owned(),
            _ => held,
        }
    }
}

fn list(lang: Lang, labels: &[String], separator: &str) -> String {
    let listed = labels[..labels.len().min(LISTED)].join(separator);
    match labels.len().saturating_sub(LISTED) {
        0 => listed,
        more => format!("{listed} {}", lang.fill("recap.more", &[("n", &more)])),
    }
}
