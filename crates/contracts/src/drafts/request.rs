//! A call as it is stored.

use std::collections::BTreeMap;
use std::ops::Not;

use askform_form::internal::{Format, Shortcuts};
use askform_form::{Form, Sheet, Text};
use serde::{Deserialize, Serialize};

use crate::file;
use crate::prose::quoted;
use crate::refine::Surroundings;
use crate::rejection::{MAX_CALL_BYTES, Rejection};
use crate::repair::{self, Revision};
use crate::system::System;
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
    /// The text of each file that it names, as that was when it was asked.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, String>,
    /// The asker's, if a path is asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    folder: Option<String>,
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
        let revision = if call.tool == Tool::Rich { Revision::CURRENT } else { Revision::UNREFINED };
        Self { call, revision, is_for_model: false, files: BTreeMap::new(), folder: None }
    }

    pub fn of_model(call: Call) -> Self {
        Self::new(call).for_model()
    }

    pub(super) fn first(call: Call) -> Self {
        Self { revision: Revision::first(), ..Self::new(call) }
    }

    /// False if the call asks to return at once, and to get its answers later.
    pub fn waits(&self) -> bool {
        self.call.tool != Tool::Rich || repair::switches(&self.call.args).waits.unwrap_or(true)
    }

    /// The same call, now that its answers go to a model whoever asked it first.
    pub(crate) fn for_model(self) -> Self {
        Self { is_for_model: true, ..self }
    }

    pub(crate) fn is_for_model(&self) -> bool {
        self.is_for_model
    }

    /// Reads the files that it names, once, so that comments stay on the lines that the user saw.
    pub fn open(&mut self, system: &dyn System, folder: &str) -> Result<Sheet, Rejection> {
        let (mut files, mut room) = (std::mem::take(&mut self.files), MAX_CALL_BYTES);
        let sheet = self.read(folder, &mut |name| {
            let text = files.get(name).cloned().map_or_else(|| read_text(system, folder, name), Ok)?;
            room = room
                .checked_sub(text.len())
                .ok_or_else(|| format!("{}: the call's files come to more than 4 MB.", quoted(name, 200)))?;
            files.insert(name.to_owned(), text.clone());
            Ok(text)
        })?;
        let has_path =
            (0..sheet.form().questions.len()).any(|question| matches!(sheet.format(question), Some(Format::Path(_))));
        (self.files, self.folder) = (files, has_path.then(|| folder.to_owned()));
        Ok(sheet)
    }

    pub fn sheet(&self) -> Result<Sheet, Rejection> {
        self.read(self.folder.as_deref().unwrap_or("."), &mut |name| {
            Ok(self.files.get(name).cloned().unwrap_or_default())
        })
    }

    fn read(&self, folder: &str, read: &mut dyn FnMut(&str) -> Result<String, String>) -> Result<Sheet, Rejection> {
        let Call { tool, args, source } = &self.call;
        let sheet =
            tool.sheet(args, self.revision, &mut Surroundings { folder, is_for_model: self.is_for_model, read })?;
        // The other tools' results have no way to say any of it.
        let accept = *tool == Tool::Rich;
        let delegate = accept && (self.is_for_model || repair::switches(args).allows_delegate == Some(true));
        Ok(sheet.offering(Shortcuts { accept, delegate }).taken_from(source.as_deref().and_then(Text::optional)))
    }
}

fn read_text(system: &dyn System, folder: &str, name: &str) -> Result<String, String> {
    let text = system.read(&system.resolve(folder, name), MAX_CALL_BYTES).map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => format!("there is no such file in {}", quoted(folder, 200)),
        _ => error.to_string(),
    });
    let text = text.and_then(|bytes| {
        file::decode(&bytes).map_err(|fault| format!("it is binary, or in another encoding ({fault})"))
    });
    let text = text.and_then(|text| if text.contains('\0') { Err("it is binary".to_owned()) } else { Ok(text) });
    text.map_err(|reason| format!("{}: {reason}.", quoted(name, 200)))
}
