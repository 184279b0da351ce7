//! Finds the questions in a message with no model, from its structure. Every word in the form is the author's,
//! except for a Yes and a No.

mod blocks;
mod completion;
#[rustfmt::skip]
mod cues;
mod decisions;
mod either;
mod framing;
mod implied;
mod layout;
mod message;
mod nearby;
mod offer;
mod one_line;
mod options;
mod recommended;
mod records;
mod search;
mod sentences;
mod suggestions;
mod tables;
mod titles;
mod words;

use askform_core::{MAX_OPTIONS, MAX_QUESTIONS};
use serde_json::{Map, Value, json};

use self::message::{HEADER_LENGTH, Message};
use self::offer::Offer;
use self::search::Found;
use self::words::Words;

/// An option's own lines are its description up to this length, and past it its preview.
const DESCRIPTION_LENGTH: usize = 240;
/// No reply that a form could hold comes near any of these, and each bounds the time that reading takes.
const READ_BYTES: usize = 1 << 20;
const READ_LINES: usize = 20_000;
const READ_QUESTION_MARKS: usize = 5000;

/// The arguments of `ask_rich_questions` for what a message asks, and what the limits have left out, if they have.
/// Every question can be skipped.
pub fn extract(message: &str) -> (Value, Option<String>) {
    let (read, unread) = message.split_at(readable_length(message));
    let (found, mut options) = (Message::new(read).questions(), 0);
    let total = found.len();
    let fits = |found: &Found| {
        options += found.options.len();
        options <= MAX_OPTIONS
    };
    let kept: Vec<Value> = found.into_iter().take(MAX_QUESTIONS).take_while(fits).map(question).collect();
    let past_form = (total > kept.len()).then(|| {
        let count = total - kept.len();
        format!("a form holds at most 100 questions and 10,000 options, so the last {count} questions are left out")
    });
    let past_reading = (!unread.trim().is_empty()).then(|| {
        let line = read.matches('\n').count() + 1;
        format!(
            "at most 20,000 lines, 1 MB and 5,000 question marks are read, so the rest, from line {line}, is left out"
        )
    });
    let left_out = past_form.into_iter().chain(past_reading).reduce(|first, second| format!("{first}; {second}"));
    (json!({ "questions": kept }), left_out)
}

/// The bytes of a message that are within all three limits.
fn readable_length(message: &str) -> usize {
    let (mut lines, mut marks) = (0, 0);
    let is_past = |&(at, c): &(usize, char)| {
        lines += usize::from(c == '\n');
        marks += usize::from(matches!(c, '?' | '？' | '؟'));
        at >= READ_BYTES || lines >= READ_LINES || marks > READ_QUESTION_MARKS
    };
    message.char_indices().find(is_past).map_or(message.len(), |(at, _)| at)
}

fn question(Found { header, question, mut context, mut options, default, .. }: Found) -> Value {
    options.retain(|offer| !offer.label.is_empty());
    context.retain(|part| !part.is_empty());
    let context = context.join("\n\n");
    let kind = match options.len() {
        0 => "text",
        _ if Words::of(&format!("{question} {context}")).has(cues::SEVERAL) => "checkbox",
        _ => "radio",
    };
    let header = header.filter(|header| header.chars().count() <= HEADER_LENGTH);
    let can_recommend = kind == "checkbox" || options.iter().filter(|offer| offer.is_recommended).count() == 1;
    let options: Vec<Value> = options.into_iter().map(|offer| option(offer, can_recommend)).collect();
    filled(
        json!({ "question": question, "header": header, "type": kind, "context": context, "options": options, "default": default, "required": false }),
    )
}

fn option(Offer { key, label, mut description, mut details, is_recommended, .. }: Offer, can_recommend: bool) -> Value {
    if details.len() + description.len() <= DESCRIPTION_LENGTH && !details.contains("```") {
        description = [description, std::mem::take(&mut details)].join("\n");
    }
    // The form numbers its rows by itself.
    let tag = Some(key).filter(|key| key.parse::<usize>().is_err());
    filled(
        json!({ "label": label, "tag": tag, "description": description.trim(), "preview": details, "recommended": (is_recommended && can_recommend).then_some(true) }),
    )
}

fn filled(value: Value) -> Value {
    let Value::Object(fields) = value else { return value };
    fields
        .into_iter()
        .filter(|(_, field)| !field.is_null() && *field != "" && *field != json!([]))
        .collect::<Map<_, _>>()
        .into()
}
