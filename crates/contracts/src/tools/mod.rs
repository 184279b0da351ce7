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
use crate::readable::has_too_many_values;
use crate::refine::{self, NamedFile, Surroundings};
use crate::rejection::{MAX_CALL_BYTES, Rejection};
use crate::repair::{self, Asked, Revision, loose};
use crate::spec::{Spec, conforms};
use crate::summary::Summary;

const BY_SCRIPT: &str = "A script answered the form; the user did not answer it in person.";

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
            && !has_too_many_values(json)
            && serde_json::from_str(json).is_ok_and(|args| conforms(&self.spec().parameters, &args))
    }

    /// A model's call as it would be asked now, except that the files that it names are not read.
    pub fn read(self, json: &str) -> Result<Sheet, Rejection> {
        let (read, warnings) = (&mut |_: &str| Ok(NamedFile::default()), &mut Vec::new());
        self.sheet(json, Revision::CURRENT, &mut Surroundings { folder: ".", is_for_model: true, read, warnings })
    }

    pub(crate) fn sheet(
        self,
        json: &str,
        revision: Revision,
        around: &mut Surroundings<'_>,
    ) -> Result<Sheet, Rejection> {
        refine::sheet(repaired(json, revision, self == Self::Rich)?, self.contract().form, around)
    }

    pub fn reply(self, sheet: &Sheet, ending: Ending) -> Reply {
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
    pub fn legacy_events(self, form: &Form, opening: bool) -> Vec<(&'static str, Value)> {
        if self == Self::AskUser { ask_user::events(form, opening) } else { Vec::new() }
    }

    pub(crate) fn summary(self, details: &Value) -> Option<Summary> {
        (self.contract().summary)(details)
    }
}

fn repaired(json: &str, revision: Revision, takes_refinements: bool) -> Result<Asked, Rejection> {
    if json.len() > MAX_CALL_BYTES {
        return Err(Rejection::call_too_large());
    }
    let broken = |fault| match fault {
        loose::Fault::TooMany => Rejection::too_many_values(),
        _ => Rejection::at("arguments", &format!("not valid JSON ({fault}). Pass one JSON object.")),
    };
    repair::read(loose::parse(json).map_err(broken)?, revision, takes_refinements)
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
