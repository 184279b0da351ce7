//! Finds the questions in a message with no model, from its structure. Every word in the form is the author's.

mod blocks;
#[rustfmt::skip]
mod cues;
mod message;
mod options;
mod search;
mod sentences;
mod words;

use serde_json::{Map, Value, json};

use self::message::{HEADER_LENGTH, Message};
use self::options::Offer;
use self::search::Found;
use self::words::Words;
use crate::rejection::MAX_QUESTIONS;

/// An option's own lines are its description up to this length, and past it its preview.
const DESCRIPTION_LENGTH: usize = 240;

/// The arguments of `ask_rich_questions` for what a message asks. Every question can be skipped.
pub fn questions_in(message: &str) -> Value {
    let found = Message::new(message).questions();
    json!({ "questions": found.into_iter().take(MAX_QUESTIONS).map(question).collect::<Vec<_>>() })
}

fn question(Found { header, question, mut context, options }: Found) -> Value {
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
        json!({ "question": question, "header": header, "type": kind, "context": context, "options": options, "required": false }),
    )
}

fn option(Offer { key, label, mut description, mut details, is_recommended }: Offer, can_recommend: bool) -> Value {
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
