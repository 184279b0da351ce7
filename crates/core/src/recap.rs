//! A question's answer in brief, as the review and the transcript show it.

use crate::{AnswerState, Ending, Lang, Sheet, Slot, image_name, shorten};

/// A recap names this many choices and counts the rest.
const LISTED: usize = 40;
/// Starts a remark that is the document's words, and not the user's.
pub const QUOTE_MARK: &str = "│ ";
const LABEL_LENGTH: usize = 400;
const SUBJECT_LENGTH: usize = 40;

/// A whole form's answers in brief.
#[derive(Clone, Debug)]
pub struct Summary {
    /// `Chat` names no question here, since `chat_about` does.
    pub ending: Ending,
    pub is_by_script: bool,
    pub recaps: Vec<Recap>,
    pub additional: Option<String>,
    pub chat_about: Option<String>,
}

/// A form that can no longer be answered, for the user to read again.
pub enum PastForm {
    /// With whatever was typed into it and not sent.
    Answered(Summary, Vec<String>),
    /// Its draft, with the texts that were set aside.
    Unanswered(Summary, Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Recap {
    /// The question's number, in a form that has several.
    pub number: Option<usize>,
    pub heading: String,
    pub state: AnswerState,
    pub selected: Vec<String>,
    pub is_ranking: bool,
    /// For a question with rows: each option, with the rows that have it.
    pub groups: Vec<(String, Vec<String>)>,
    pub text: Option<String>,
    pub notes: Vec<RecapNote>,
    pub left_out: Vec<String>,
    pub is_accepted: bool,
    pub is_delegated: bool,
    pub asks: Option<String>,
    /// Their paths.
    pub images: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct RecapNote {
    /// The choice that it is on, if any.
    pub subject: Option<String>,
    pub text: String,
    /// The start of the lines that it is on.
    pub quote: Option<String>,
}

impl Sheet {
    /// The labels of a question's rows, under each option that any of them has.
    fn groups(&self, index: usize) -> Vec<(String, Vec<String>)> {
        let options = self.rows_of(index).into_iter().flat_map(|rows| &rows.options);
        let mut groups: Vec<_> =
            options.map(|option| (shorten(&option.label, SUBJECT_LENGTH).into_owned(), Vec::new())).collect();
        for (row, choice) in self.question(index).choices().iter().enumerate().filter(|_| self.rows_of(index).is_some())
        {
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

    /// Each comment, with its place and the start of its lines.
    pub fn comment_notes(&self, index: usize) -> impl Iterator<Item = RecapNote> {
        self.document(index).into_iter().flat_map(move |document| {
            self.comments(index).map(|(lines, text)| RecapNote {
                subject: Some(document.label(&lines)),
                text: text.to_owned(),
                quote: document.short_quote(&lines),
            })
        })
    }

    pub fn recap(&self, index: usize) -> Recap {
        let question = self.question(index);
        let label = |choice: usize| shorten(&question.choices()[choice].label, LABEL_LENGTH).into_owned();
        let first_line = question.prompt.lines().next().unwrap_or("").replace(['*', '`'], "");
        let heading: &str =
            if question.is_header_made_up && !first_line.is_empty() { &first_line } else { &question.header };
        let note = |subject, text: &str| RecapNote { subject, text: text.to_owned(), quote: None };
        let on_choices = self.choice_notes(index).map(|(choice, text)| note(Some(label(choice)), text));
        let notes = on_choices
            .chain(self.comment_notes(index))
            .chain(self.written(Slot::QuestionNote(index)).map(|text| note(None, text)));
        Recap {
            heading: shorten(heading, LABEL_LENGTH).into_owned(),
            state: self.state(index),
            selected: self.selected(index).map(label).collect(),
            number: (self.form().questions.len() > 1).then_some(index + 1),
            groups: self.groups(index),
            is_accepted: self.is_accepted(index),
            is_delegated: self.is_delegated(index) && self.is_shown(index),
            asks: self.written(Slot::Asks(index)).map(str::to_owned),
            images: self.images(index).into_iter().map(str::to_owned).collect(),
            is_ranking: question.traits().is_ordered,
            text: self.reported_text(index),
            notes: notes.collect(),
            left_out: Vec::new(),
        }
    }
}

impl RecapNote {
    pub fn quoted(&self) -> Option<String> {
        Some(format!("{QUOTE_MARK}{}", self.quote.as_ref()?))
    }

    pub fn text(&self, lang: Lang) -> String {
        match &self.subject {
            // A place ends in its line, which must not be cut off.
            Some(place) if self.quote.is_some() => format!("✎ {}: {}", shorten(place, LABEL_LENGTH), self.text),
            Some(subject) => format!("✎ {}: {}", shorten(subject, SUBJECT_LENGTH), self.text),
            None => format!("✎ {}: {}", lang.text("row.note"), self.text),
        }
    }
}

impl Recap {
    pub fn new(heading: String, state: AnswerState, selected: Vec<String>) -> Self {
        let (number, groups, text, notes, left_out, asks, images) = Default::default();
        let (is_ranking, is_accepted, is_delegated) = (false, false, false);
        Self {
            number,
            heading,
            state,
            selected,
            is_ranking,
            groups,
            text,
            notes,
            left_out,
            is_accepted,
            is_delegated,
            asks,
            images,
        }
    }

    /// A line for each answer that rows have.
    pub fn grouped(&self, lang: Lang) -> impl Iterator<Item = String> {
        self.groups.iter().map(move |(option, rows)| format!("{option}: {}", list(lang, rows, ", ")))
    }

    /// What the user wrote beside the answer: their question back, and then each note.
    pub fn remarks(&self, lang: Lang) -> impl Iterator<Item = String> {
        let asks = self.asks.iter().map(move |asks| format!("? {}: {asks}", lang.text("row.asks")));
        asks.chain(self.notes.iter().flat_map(move |note| [note.text(lang)].into_iter().chain(note.quoted())))
    }

    /// The answer with its rows and remarks, on one line.
    pub fn in_words(&self, lang: Lang) -> String {
        [self.answer(lang)]
            .into_iter()
            .chain(self.grouped(lang))
            .chain(self.remarks(lang))
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// What stands between the heading and the answer.
    pub fn colon(&self) -> &'static str {
        if self.heading.ends_with(['?', '？', ':']) { " " } else { ": " }
    }

    pub fn left_out(&self, lang: Lang) -> Option<String> {
        let names = list(lang, &self.left_out, ", ");
        (!names.is_empty()).then(|| format!("{}: {names}", lang.text("recap.leftOut")))
    }

    /// The answer as plain text.
    pub fn answer(&self, lang: Lang) -> String {
        let counts: Vec<String> = self.groups.iter().map(|(option, rows)| format!("{} {option}", rows.len())).collect();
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
        let images = self.images.iter().map(|path| format!("▣ {}", image_name(path)));
        let held = Some(held).filter(|held| !held.is_empty()).into_iter().chain(images).collect::<Vec<_>>().join(" + ");
        match self.state {
            _ if self.is_accepted => format!("{held} ({})", lang.text("recap.accepted")),
            _ if self.is_delegated && held.is_empty() => lang.text("recap.delegated").to_owned(),
            _ if self.is_delegated => format!("{} ({held})", lang.text("recap.delegated")),
            AnswerState::Unanswered if !held.is_empty() => format!("{held} ({})", lang.text("recap.unconfirmed")),
            AnswerState::Unanswered | AnswerState::Hidden => lang.text("recap.unanswered").to_owned(),
            _ if held.is_empty() && self.notes.iter().any(|note| note.quote.is_some()) => "✎".to_owned(),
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
