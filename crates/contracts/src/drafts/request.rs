//! A call as it is stored.

use std::collections::BTreeMap;
use std::ops::Not;

use askform_form::internal::{Format, Shortcuts};
use askform_form::{Sheet, Text};
use serde::{Deserialize, Serialize};

use crate::file;
use crate::prose::quoted;
use crate::refine::{NamedFile, Surroundings};
use crate::rejection::{MAX_CALL_BYTES, Rejection};
use crate::repair::{self, Revision};
use crate::system::{SECRETS_FOLDER, System};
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
    /// The full path of each of those that lies outside the asker's folder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    outside: BTreeMap<String, String>,
    /// The asker's, if a path is asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    folder: Option<String>,
}

impl Request {
    pub fn new(call: Call) -> Self {
        let (files, outside) = Default::default();
        Self { call, revision: Revision::CURRENT, is_for_model: false, files, outside, folder: None }
    }

    pub fn of_model(call: Call) -> Self {
        Self::new(call).for_model()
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

    /// Whether it asks the same as `other`, the text of its files included. Both have been opened.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        (self.call.tool, &self.call.args, &self.files) == (other.call.tool, &other.call.args, &other.files)
    }

    /// Reads the files that it names, once, so that comments stay on the lines that the user saw. It also gives
    /// warnings for the call's author.
    pub fn open(&mut self, system: &dyn System, folder: &str) -> Result<(Sheet, Vec<String>), Rejection> {
        let (mut files, mut outside, mut room) = (BTreeMap::new(), BTreeMap::new(), MAX_CALL_BYTES);
        let mut warnings = Vec::new();
        let sheet = self.read(folder, &mut warnings, &mut |name| {
            let file = if self.files.contains_key(name) { self.file(name) } else { read_file(system, folder, name)? };
            room = room
                .checked_sub(file.text.len())
                .ok_or_else(|| format!("{}: the call's files come to more than 4 MB.", quoted(name, 200)))?;
            files.insert(name.to_owned(), file.text.clone());
            outside.extend(file.outside.clone().map(|path| (name.to_owned(), path)));
            Ok(file)
        })?;
        let has_path =
            (0..sheet.form().questions.len()).any(|question| matches!(sheet.format(question), Some(Format::Path(_))));
        (self.files, self.outside, self.folder) = (files, outside, has_path.then(|| folder.to_owned()));
        Ok((sheet, warnings))
    }

    pub fn sheet(&self) -> Result<Sheet, Rejection> {
        self.read(self.folder.as_deref().unwrap_or("."), &mut Vec::new(), &mut |name| Ok(self.file(name)))
    }

    fn file(&self, name: &str) -> NamedFile {
        NamedFile { text: self.files.get(name).cloned().unwrap_or_default(), outside: self.outside.get(name).cloned() }
    }

    fn read(
        &self,
        folder: &str,
        warnings: &mut Vec<String>,
        read: &mut dyn FnMut(&str) -> Result<NamedFile, String>,
    ) -> Result<Sheet, Rejection> {
        let Call { tool, args, source } = &self.call;
        let around = &mut Surroundings { folder, is_for_model: self.is_for_model, read, warnings };
        let sheet = tool.sheet(args, self.revision, around)?;
        // The other tools' results have no way to say any of it.
        let accept = *tool == Tool::Rich;
        let delegate = accept && (self.is_for_model || repair::switches(args).allows_delegate == Some(true));
        Ok(sheet.offering(Shortcuts { accept, delegate }).taken_from(source.as_deref().and_then(Text::optional)))
    }
}

fn read_file(system: &dyn System, folder: &str, name: &str) -> Result<NamedFile, String> {
    let unread = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => format!("there is no such file in {}", quoted(folder, 200)),
        _ => error.to_string(),
    };
    let read = || {
        let path = system.real_path(&system.resolve(folder, name)).map_err(unread)?;
        if path.rsplit('/').nth(1) == Some(SECRETS_FOLDER) {
            return Err("it holds a secret, which is never shown. Give it to commands by its path".to_owned());
        }
        let text = file::decode(&system.read(&path, MAX_CALL_BYTES).map_err(unread)?)
            .map_err(|fault| format!("it is binary, or in another encoding ({fault})"))?;
        if text.contains('\0') {
            return Err("it is binary".to_owned());
        }
        let is_inside =
            system.real_path(folder).is_ok_and(|it| path.starts_with(&format!("{}/", it.trim_end_matches('/'))));
        Ok(NamedFile { text, outside: (!is_inside).then_some(path) })
    };
    read().map_err(|reason| format!("{}: {reason}.", quoted(name, 200)))
}
