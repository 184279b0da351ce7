//! The four tools. Each is a translation into the one form model, and back out of its outcome.

mod ask_user;
mod choices;
mod compact;
mod picker;
mod refined;
mod rich;

use askform_form::{Ending, Form, Label, Outcome, Sheet, shorten};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::details::Status;
use crate::prose::{MAX_TEXT_BYTES, printable};
use crate::refine::{self, Surroundings};
use crate::rejection::{MAX_CALL_BYTES, Rejection};
use crate::repair::{self, Asked, Revision, loose};
use crate::spec::{Spec, conforms};
use crate::summary::Summary;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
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
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reply {
    pub status: Status,
    /// For a model. It stands alone.
    pub text: String,
    /// For programs, in the tool's own shape.
    pub details: Value,
    /// The agent should stop and let the user speak.
    pub terminate: bool,
    /// Whose shape `details` has.
    #[doc(hidden)]
    pub tool: Tool,
}

/// One tool's side of the translation.
struct Contract {
    name: &'static str,
    spec: &'static str,
    form: fn(Asked) -> Result<Form, Rejection>,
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

    /// Whether these arguments pass the tool's schema as they are.
    pub fn accepts_unrepaired(self, json: &str) -> bool {
        json.len() <= MAX_CALL_BYTES
            && serde_json::from_str(json).is_ok_and(|args| conforms(&self.spec().parameters, &args))
    }

    /// Repairs and reads a call's arguments.
    pub fn read(self, json: &str) -> Result<Form, Rejection> {
        (self.contract().form)(repaired(json, Revision::UNREFINED)?)
    }

    pub(crate) fn sheet(
        self,
        json: &str,
        revision: Revision,
        around: &mut Surroundings<'_>,
    ) -> Result<Sheet, Rejection> {
        refine::sheet(repaired(json, revision)?, self.contract().form, around)
    }

    pub fn read_value(self, args: Value) -> Result<Form, Rejection> {
        (self.contract().form)(repair::read(args, Revision::UNREFINED)?)
    }

    pub fn reply(self, sheet: &Sheet, ending: Ending) -> Reply {
        let (text, details) = (self.contract().result)(sheet, &sheet.outcome(ending));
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
    pub fn legacy_events(self, form: &Form, opening: bool) -> Vec<(&'static str, Value)> {
        if self == Self::AskUser { ask_user::events(form, opening) } else { Vec::new() }
    }

    pub(crate) fn summary(self, details: &Value) -> Option<Summary> {
        (self.contract().summary)(details)
    }
}

fn repaired(json: &str, revision: Revision) -> Result<Asked, Rejection> {
    if json.len() > MAX_CALL_BYTES {
        return Err(Rejection::call_too_large());
    }
    let broken = |fault| match fault {
        loose::Fault::TooMany => Rejection::too_large("The call holds more than 200,000 values. Split it."),
        _ => Rejection::at("arguments", &format!("not valid JSON ({fault}). Pass one JSON object.")),
    };
    repair::read(loose::parse(json).map_err(broken)?, revision)
}

/// A form's title, or else its first question, on one short line.
pub(crate) fn title(form: &Form) -> String {
    const LENGTH: usize = 80;
    Label::new(&shorten(form.title.as_deref().unwrap_or(&form.questions[0].prompt), LENGTH)).to_string()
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
    pub(crate) fn remade_from(mut self, answers: &Sheet) -> Self {
        let submitted = self.tool.reply(answers, Ending::Submitted);
        if self.status == Status::Submitted {
            return if self.details["via"] == "script" { submitted.by_script() } else { submitted };
        }
        self.details["answers"] = submitted.details["answers"].clone();
        self
    }

    /// The same reply, saying that a program gave the answers.
    pub(crate) fn by_script(mut self) -> Self {
        let answers = self.text.strip_prefix(rich::SUBMITTED).unwrap_or(&self.text).trim_start();
        self.text = format!("A script answered the form; the user did not answer it in person.\n\n{answers}");
        self.details["via"] = "script".into();
        self
    }
}
