//! A call as it is stored.

use std::ops::Not;

use askform_form::internal::Shortcuts;
use askform_form::{Form, Sheet, Text};
use serde::{Deserialize, Serialize};

use crate::rejection::Rejection;
use crate::repair::{self, Revision};
use crate::tools::Tool;

/// All that is needed to ask a form again.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Call {
    pub tool: Tool,
    /// The arguments as JSON, unrepaired.
    pub args: String,
    /// The message that the questions were extracted from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

/// A call, with what decides how it is read. A draft names things by index, so it must always be read the same way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    #[serde(flatten)]
    pub call: Call,
    #[serde(default = "Revision::first", rename = "repair", skip_serializing_if = "Revision::is_first")]
    revision: Revision,
    /// The answers go to a model, which can be left a decision or asked a question.
    #[serde(default, rename = "forModel", skip_serializing_if = "Not::not")]
    is_for_model: bool,
}

impl Call {
    /// The form as the first revision of repair reads it, which is the one that [`Log::opening`] records.
    ///
    /// [`Log::opening`]: super::Log::opening
    pub fn form(&self) -> Result<Form, Rejection> {
        Ok(Request::first(self.clone()).sheet()?.form().clone())
    }
}

impl Request {
    pub fn new(call: Call) -> Self {
        Self { call, revision: Revision::CURRENT, is_for_model: false }
    }

    pub fn of_model(call: Call) -> Self {
        Self { is_for_model: true, ..Self::new(call) }
    }

    pub(super) fn first(call: Call) -> Self {
        Self { revision: Revision::first(), ..Self::new(call) }
    }

    /// False if the call asks to return at once, and to get its answers later.
    pub fn waits(&self) -> bool {
        self.call.tool != Tool::Rich || repair::switches(&self.call.args).waits.unwrap_or(true)
    }

    pub fn sheet(&self) -> Result<Sheet, Rejection> {
        let Call { tool, args, source } = &self.call;
        let form = tool.read_as(args, self.revision)?;
        // The other tools' results have no way to say any of it.
        let accept = *tool == Tool::Rich;
        let delegate = accept && (self.is_for_model || repair::switches(args).allows_delegate == Some(true));
        Ok(Sheet::new(Form { source: source.as_deref().and_then(Text::optional), ..form })
            .offering(Shortcuts { accept, delegate }))
    }
}
