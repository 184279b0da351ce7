//! The four tools. Each is a translation into the one form model, and back out of its outcome.

mod ask_user;
mod choices;
mod compact;
mod correction;
mod pending;
mod picker;
mod rich;
mod rich_parts;

use askform_core::{Ending, Flow, Form, Outcome, Sheet, Summary};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::pending::Delivery;
pub use self::rich::about_image;
use crate::details::Status;
use crate::prose::{MAX_TEXT_BYTES, printable};
use crate::rejection::Rejection;
use crate::repair::Asked;
use crate::spec::{Spec, conforms};
use crate::{Details, Surroundings};

pub const BY_SCRIPT: &str = "A script answered the form; the user did not answer it in person.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Tool {
    #[serde(rename = "ask_rich_questions")]
    Rich,
    #[serde(rename = "ask_user_question")]
    AskUser,
    #[serde(rename = "pi_choices")]
    Choices,
    #[serde(rename = "checkbox_picker")]
    Picker,
}

/// What the caller gets back.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reply {
    pub status: Status,
    /// For a model. It stands alone.
    pub text: String,
    /// For programs, in the tool's own shape.
    pub details: Value,
    /// The agent should stop and let the user speak.
    pub terminate: bool,
    /// Whose shape `details` has.
    pub tool: Tool,
}

/// One tool's side of the translation.
struct Contract {
    name: &'static str,
    spec: &'static str,
    form: fn(Asked, &mut Surroundings<'_>) -> Result<Form, Rejection>,
    /// How a form of this many questions behaves.
    flow: fn(usize) -> Flow,
    /// The text and the details for an outcome.
    result: fn(&Sheet, &Outcome) -> (String, Value),
    /// The text for an error, which it also writes into the details.
    error: fn(&Rejection, &mut Value) -> String,

    /// Reads stored details back for the transcript.
    summary: fn(&Value) -> Option<Summary>,
}

impl Tool {
    pub const ALL: [Self; 4] = [Self::Rich, Self::AskUser, Self::Choices, Self::Picker];

    fn contract(self) -> &'static Contract {
        match self {
            Self::Rich => &rich::CONTRACT,
            Self::AskUser => &ask_user::CONTRACT,
            Self::Choices => &choices::CONTRACT,
            Self::Picker => &picker::CONTRACT,
        }
    }

    pub fn name(self) -> &'static str {
        self.contract().name
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.name() == name)
    }

    pub fn spec(self) -> Spec {
        serde_json::from_str(self.contract().spec).expect("the built-in specs are valid")
    }

    /// The drop-in tool whose exact shape `args` has, or else the main tool, which reads any shape.
    pub fn detect(args: &Value) -> Self {
        let questions = || args["questions"].as_array().into_iter().flatten();
        let has_shape = |tool: Self| conforms(&tool.spec().parameters, args);
        if args.get("sections").is_some() && args.get("questions").is_none() && args.get("question").is_none() {
            Self::Picker
        } else if has_shape(Self::Choices) && !has_shape(Self::Rich) {
            Self::Choices
        } else if has_shape(Self::AskUser) && questions().any(|question| question.get("multiSelect").is_some()) {
            Self::AskUser
        } else {
            Self::Rich
        }
    }

    pub(crate) fn form(self, asked: Asked, around: &mut Surroundings<'_>) -> Result<Form, Rejection> {
        let flow = self.flow(asked.questions.len());
        Ok(Form { flow, ..(self.contract().form)(asked, around)? })
    }

    /// How its forms of this many questions behave.
    pub fn flow(self, questions: usize) -> Flow {
        (self.contract().flow)(questions)
    }

    pub fn reply(self, sheet: &Sheet, ending: Ending) -> Reply {
        let sent = match ending {
            Ending::Chat(None) => Some(sheet.as_reply()),
            Ending::Submitted | Ending::Chat(Some(_)) => Some(sheet.as_sent()),
            _ => None,
        };
        let sheet = sent.as_ref().unwrap_or(sheet);
        let (mut text, mut details) = (self.contract().result)(sheet, &sheet.outcome(ending));
        if sheet.is_by_script {
            (text, details["via"]) = (format!("{BY_SCRIPT}\n\n{}", text.trim_start()), "script".into());
        }
        // One tool takes a form that was submitted empty for a refusal.
        let is_refusal = ending == Ending::Submitted && details["cancelled"] == true;
        let status = if is_refusal { Status::Cancelled } else { ending.into() };
        Reply {
            status,
            text: printable(&text),
            details,
            tool: self,
            terminate: self == Self::Rich && ending == Ending::Cancelled,
        }
    }

    /// The reply for a call that was refused or, with its `sheet`, for a form that broke down.
    pub fn fail(self, rejection: &Rejection, sheet: Option<&Sheet>) -> Reply {
        let contract = self.contract();
        let empty = Sheet::new(Form::default());
        let sheet = sheet.unwrap_or(&empty);
        let (_, mut details) = (contract.result)(sheet, &sheet.outcome(Ending::Aborted));
        let mut text = (contract.error)(rejection, &mut details);
        if !sheet.work().is_empty() {
            let partial = rich::answers_within(sheet, MAX_TEXT_BYTES);
            text = format!("{text}\nThe user had entered this much, but did not submit it:\n{partial}");
        }
        Reply { status: Status::Error, text, details, tool: self, terminate: false }
    }

    /// Events that the replaced package emitted when a form opened, and when it closed.
    pub fn replaced_events(self, form: &Form, opening: bool) -> Vec<(&'static str, Value)> {
        if self == Self::AskUser { ask_user::events(form, opening) } else { Vec::new() }
    }

    /// Any tool's answers in brief, as the main tool would report them.
    pub fn summary_of(sheet: &Sheet) -> Summary {
        let details = Details::new(sheet, &sheet.outcome(Ending::Submitted));
        Summary { is_by_script: sheet.is_by_script, ..rich::summary_of(details, Ending::Submitted) }
    }

    /// A stored result, read back. `None` for an error, a form that still waits, and details that cannot be read.
    pub fn summary(self, details: &Value) -> Option<Summary> {
        Some(Summary { is_by_script: details["via"] == "script", ..(self.contract().summary)(details)? })
    }
}

/// The error handling of every tool whose original did not have its own.
fn plain_error(rejection: &Rejection, details: &mut Value) -> String {
    details["status"] = "error".into();
    details["error"] = serde_json::json!({ "code": rejection.code, "message": rejection.message });
    format!("Error: {rejection}")
}

/// Drops what a tool's result has no way to report, such as a default that the user never touched.
fn strip_extras(asked: &mut Asked) {
    for question in &mut asked.questions {
        (question.when, question.min, question.max, question.default) = (None, None, None, Vec::new());
        question.default_text = None;
        question.options.iter_mut().for_each(|option| (option.is_default, option.value) = (false, None));
    }
}

impl Reply {
    /// The same reply, from the same answers with their secrets handed over in another way.
    pub fn remade_from(mut self, answers: &Sheet) -> Self {
        let submitted = self.tool.reply(answers, Ending::Submitted);
        if self.status == Status::Submitted {
            return submitted;
        }
        self.details["answers"] = submitted.details["answers"].clone();
        self
    }

    /// For a client that shows its model only the details, where a draft could pass for answers.
    pub fn without_draft(mut self) -> Self {
        if let (true, Some(details)) = (self.details["cancelled"] == true, self.details.as_object_mut()) {
            details.insert("answers".into(), Value::Array(Vec::new()));
            details.shift_remove("additionalText");
        }
        self
    }
}
