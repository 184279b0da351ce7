//! A tool's call, and the form that it asks.

use askform_core::{Form, Shortcuts, Text};
use serde::{Deserialize, Serialize};

use crate::build::{NamedFile, Surroundings, unknown_defaults};
use crate::readable::has_too_many_values;
use crate::rejection::{MAX_CALL_BYTES, Rejection};
use crate::repair::{self, Reading, loose};
use crate::spec::conforms;
use crate::tool::Tool;

/// Of longer reasons, only the end is kept.
const REASONS_BYTES: usize = 20_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Call {
    pub tool: Tool,
    /// The arguments as JSON, unrepaired.
    pub args: String,
    /// The message that the questions were extracted from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// What the agent said just before the call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reasons: Option<String>,
}

pub struct ReadCall {
    pub form: Form,
    /// What was not understood, and has been shown or left out instead.
    pub warnings: Vec<String>,
}

impl Call {
    pub fn new(tool: Tool, args: impl Into<String>) -> Self {
        Self { tool, args: args.into(), source: None, reasons: None }
    }

    /// False if the call asks to return at once, and to get its answers later.
    pub fn waits(&self) -> bool {
        self.tool != Tool::Rich || repair::switches(&self.args).waits.unwrap_or(true)
    }

    /// Whether its arguments pass the tool's schema as they are.
    pub fn needs_no_repair(&self) -> bool {
        self.args.len() <= MAX_CALL_BYTES
            && !has_too_many_values(&self.args)
            && serde_json::from_str(&self.args).is_ok_and(|args| conforms(&self.tool.spec().parameters, &args))
    }

    pub fn read(&self, around: &mut Surroundings<'_>) -> Result<ReadCall, Rejection> {
        if self.args.len() > MAX_CALL_BYTES {
            return Err(Rejection::call_too_large());
        }
        let args = loose::parse(&self.args).map_err(|error| match error {
            loose::JsonError::TooMany => Rejection::too_many_values(),
            _ => Rejection::at("arguments", &format!("not valid JSON ({error}). Pass one JSON object.")),
        })?;
        // The other tools' results have no way to report rows, documents, formats or shortcuts.
        let is_rich = self.tool == Tool::Rich;
        let mut asked = repair::read(args, around.reading, is_rich)?;
        let delegate = is_rich && (around.is_for_model || asked.switches.allows_delegate == Some(true));
        let mut warnings = std::mem::take(&mut asked.warnings);
        warnings.extend(asked.questions.iter().flat_map(unknown_defaults));
        let mut form = self.tool.form(asked, around)?;
        form.source = self.source.as_deref().and_then(Text::optional);
        form.reasons = self.reasons.as_deref().map(last_part).and_then(Text::optional);
        form.shortcuts = Shortcuts { accept: is_rich, delegate };
        Ok(ReadCall { form, warnings })
    }

    /// The form as a model would ask it, except that the files that it names are left empty.
    pub fn preview(&self) -> Result<Form, Rejection> {
        let read_file = &mut |_: &str| Ok(NamedFile::default());
        Ok(self
            .read(&mut Surroundings { folder: ".", is_for_model: true, reading: Reading::default(), read_file })?
            .form)
    }
}

fn last_part(text: &str) -> &str {
    let start = (text.len().saturating_sub(REASONS_BYTES)..text.len()).find(|&at| text.is_char_boundary(at));
    &text[start.unwrap_or(0)..]
}
