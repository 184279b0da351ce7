//! Turns an assistant's prose into a form. The host only calls the model that [`next`] names, and reports back.

#[cfg(test)]
mod tests;

use askform_core::{Label, Lang, shorten};
use askform_extract::extract;
use askform_session::settings::{LOCAL_MODEL, SESSION_MODEL, Settings};
use askform_tools::loose::{self, JsonError};
use askform_tools::{Call, Code, Tool};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const INSTRUCTIONS: &str = include_str!("instructions.txt");
/// Nobody has asked for a hint, so it must cost no time that could be felt.
const HINTED_BYTES: usize = 64 * 1024;
const REASON_LENGTH: usize = 160;
/// A reply is searched for JSON from at most this many brackets.
const MAX_CANDIDATES: usize = 200;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct ModelMessage {
    /// `stop`, `length`, `toolUse`, `error` or `aborted`.
    pub stop_reason: String,
    pub text: String,
    pub error: Option<String>,
}

/// What came of calling a model.
#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Attempt {
    Replied { message: ModelMessage },
    UnknownModel,
    NoKey,
    TimedOut,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum ExtractionStep {
    Ask {
        model: String,
        thinking: Option<String>,
        system: String,
        prompt: String,
        timeout_seconds: u32,
        progress: String,
    },
    Open {
        call: Call,
        notice: Option<String>,
    },
}

/// The text of the last message that the assistant finished.
pub(crate) fn source(messages: &[ModelMessage]) -> Option<&str> {
    let is_complete = |message: &&ModelMessage| matches!(message.stop_reason.as_str(), "stop" | "toolUse");
    messages.iter().rev().filter(is_complete).map(|message| message.text.trim()).find(|text| !text.is_empty())
}

/// What to do after these attempts: the configured model, then the session's, then no model, then one broad question.
pub(crate) fn next(
    source: &str,
    settings: &Settings,
    session_model: Option<&str>,
    attempts: &[Attempt],
    lang: Lang,
) -> ExtractionStep {
    if settings.extraction_model.as_deref() == Some(LOCAL_MODEL) {
        return without_model(source, &[], lang);
    }
    let configured = settings.extraction_model.as_deref().filter(|&model| model != SESSION_MODEL).or(session_model);
    let mut models: Vec<&str> = configured.into_iter().chain(session_model).collect();
    models.dedup();
    let mut errors: Vec<String> = Vec::new();
    for (index, model) in models.iter().enumerate() {
        let Some(attempt) = attempts.get(index) else {
            return ExtractionStep::Ask {
                model: (*model).to_owned(),
                thinking: settings.extraction_thinking.clone().filter(|level| index == 0 && level != "off"),
                system: INSTRUCTIONS.to_owned(),
                prompt: fenced(source),
                timeout_seconds: settings.extraction_timeout_seconds,
                progress: lang.fill("extract.progress", &[("model", &Label::new(model))]),
            };
        };
        match judge(attempt) {
            Ok(args) => {
                let notice =
                    (!errors.is_empty()).then(|| format!("{} {}", errors.join(" "), lang.text("extract.recovered")));
                return ExtractionStep::Open {
                    call: Call { source: Some(source.into()), ..Call::new(Tool::Rich, args.to_string()) },
                    notice,
                };
            }
            Err((key, reason)) => {
                let (model, reason) = (Label::new(model), Label::new(&shorten(&reason, REASON_LENGTH)));
                errors.push(
                    lang.fill(
                        key,
                        &[("model", &model), ("reason", &reason), ("n", &settings.extraction_timeout_seconds)],
                    ),
                );
            }
        }
    }
    if models.is_empty() {
        errors.push(lang.text("extract.noModel").to_owned());
    }
    without_model(source, &errors, lang)
}

/// The form that the message's structure gives, or else one broad question. `errors` say why no model has made it.
pub(crate) fn without_model(source: &str, errors: &[String], lang: Lang) -> ExtractionStep {
    let (args, left_out) = extract(source);
    if let Ok(form) = Call::new(Tool::Rich, args.to_string()).preview() {
        let fallback = (!errors.is_empty()).then(|| format!("{} {}", errors.join(" "), lang.text("extract.local")));
        let left_out = left_out.map(|_| lang.fill("extract.leftOut", &[("n", &form.questions.len())]));
        let notice = fallback.into_iter().chain(left_out).reduce(|first, second| format!("{first} {second}"));
        return ExtractionStep::Open {
            call: Call { source: Some(source.into()), ..Call::new(Tool::Rich, args.to_string()) },
            notice,
        };
    }
    let question = json!({
        "id": "reply",
        "header": lang.text("extract.fallbackHeader"),
        "question": lang.text("extract.fallbackQuestion"),
        "context": source,
    });
    ExtractionStep::Open {
        call: Call::new(Tool::Rich, json!({ "questions": [question] }).to_string()),
        notice: Some(format!("{}\n{}", lang.text("extract.failed"), errors.join("\n")).trim_end().to_owned()),
    }
}

/// The line that offers a form for a reply, if the reply has options or several questions. `key` opens it.
pub(crate) fn hint(reply: &ModelMessage, settings: &Settings, (lang, key): (Lang, &str)) -> Option<String> {
    if !settings.shows_hint || reply.stop_reason != "stop" || reply.text.len() > HINTED_BYTES {
        return None;
    }
    let found = extract(&reply.text).0;
    let count = found["questions"].as_array()?.len();
    let is_worth_a_form = count > 1 || found["questions"][0]["options"].is_array();
    is_worth_a_form.then(|| {
        format!("{} · {}", lang.count("transcript.questions", count), lang.fill("extract.hint", &[("key", &key)]))
    })
}

/// The source between marker lines that it does not contain, so that it cannot close them.
fn fenced(source: &str) -> String {
    let longest_run = source.split(|c| c != '=').map(str::len).max().unwrap_or(0);
    let bar = "=".repeat(longest_run.max(4) + 1);
    format!("{bar} MESSAGE BEGINS {bar}\n{source}\n{bar} MESSAGE ENDS {bar}")
}

/// The form's arguments, or the message that says what went wrong with its reason.
fn judge(attempt: &Attempt) -> Result<Value, (&'static str, String)> {
    let plain = |key| Err((key, String::new()));
    let message = match attempt {
        Attempt::Replied { message } => message,
        Attempt::UnknownModel => return plain("extract.unknownModel"),
        Attempt::NoKey => return plain("extract.noKey"),
        Attempt::TimedOut => return plain("extract.timedOut"),
    };
    match message.stop_reason.as_str() {
        "error" | "aborted" => return Err(("extract.requestFailed", message.error.clone().unwrap_or_default())),
        "length" => return plain("extract.cutOff"),
        _ => {}
    }
    let mut args = find_form(without_thinking(&message.text)).map_err(|key| (key, String::new()))?;
    // In prose the user could pass over any of them.
    let questions = if args.is_array() { Some(&mut args) } else { args.get_mut("questions") };
    for question in
        questions.and_then(Value::as_array_mut).into_iter().flatten().filter(|question| question.is_object())
    {
        question["required"] = false.into();
    }
    match Call::new(Tool::Rich, args.to_string()).preview() {
        Ok(_) => Ok(args),
        Err(rejection) if rejection.code == Code::NoQuestions => plain("extract.noQuestions"),
        Err(rejection) => Err(("extract.notAForm", rejection.message)),
    }
}

fn without_thinking(reply: &str) -> &str {
    let reply = reply.trim_start();
    let tag =
        ["think", "thinking", "thought", "reasoning"].into_iter().find(|tag| reply.starts_with(&format!("<{tag}>")));
    tag.map_or(reply, |tag| reply.split_once(&format!("</{tag}>")).map_or("", |(_, after)| after))
}

/// The longest JSON value in a reply that is about questions. The pieces of a broken one do not count: a form
/// made from them would silently lack questions.
fn find_form(reply: &str) -> Result<Value, &'static str> {
    let (mut best, mut error, mut rest) = (None::<(usize, Value)>, None, reply);
    for _ in 0..MAX_CANDIDATES {
        let Some(start) = rest.find(['{', '[']) else { break };
        let text = &rest[start..];
        let is_about_questions = |end: usize| {
            let text = text.get(..end).unwrap_or(text);
            text.contains('{')
                && ["question\"", "questions\"", "question'", "questions'", "questions:"]
                    .iter()
                    .any(|key| text.contains(key))
        };
        let mut length = 1;
        match loose::parse_prefix(text) {
            Ok((value, end)) => {
                let is_whole = error.is_none() || value.get("questions").is_some();
                if is_whole && is_about_questions(end) && best.as_ref().is_none_or(|(longest, _)| end >= *longest) {
                    best = Some((end, value));
                }
                length = end;
            }
            Err(JsonError::CutOff) if is_about_questions(text.len()) => error = error.or(Some("extract.cutOff")),
            Err(JsonError::Unexpected(at)) if is_about_questions(at) => error = error.or(Some("extract.notJson")),
            Err(_) => {}
        }
        rest = &text[length..];
    }
    best.map(|(_, value)| value).ok_or(error.unwrap_or("extract.notJson"))
}
