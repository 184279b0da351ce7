//! Opens what version 1 of the drafts and of the state folder stored: a call that was not yet repaired.
//!
//! Its drafts have no log of edits, and its folder no record of what was collected.
//! A form of version 1 keeps that version for its drafts and
//! its ending too, because the process that waits for it may be able to read no other.

use std::collections::BTreeMap;

use askform_tools::{Call, NamedFile, Reading, Status, Surroundings, Tool};
use serde::Deserialize;
use serde_json::Value;

use crate::asked::AskedForm;

pub(crate) const VERSION: u32 = 1;
/// Its file in a form's folder, and its field in a session's record.
pub(crate) const CALL_FILE: &str = "call.json";
pub(crate) const CALL_FIELD: &str = "call";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredCall {
    tool: Tool,
    args: String,
    source: Option<String>,
    /// The revision of repair that first read it. Its draft names things by the indices which that gave.
    repair: Option<u32>,
    #[serde(default)]
    for_model: bool,
    /// The text of each file that it names.
    #[serde(default)]
    files: BTreeMap<String, String>,
    folder: Option<String>,
}

/// `None` if the call is damaged.
pub(crate) fn asked_form(stored: &Value) -> Option<AskedForm> {
    let StoredCall { tool, args, source, repair, for_model, files, folder } = StoredCall::deserialize(stored).ok()?;
    let reading = Reading { is_faithful: repair >= Some(2), has_extras: repair >= Some(3), is_strict: false };
    let read_file = &mut |name: &str| {
        let text = files.get(name).ok_or(std::io::ErrorKind::NotFound)?.clone();
        Ok(NamedFile { text, ..NamedFile::default() })
    };
    let around =
        &mut Surroundings { folder: folder.as_deref().unwrap_or("."), is_for_model: for_model, reading, read_file };
    Some(AskedForm { tool, form: Call { tool, args, source, reasons: None }.read(around).ok()?.form.into() })
}

/// An asker settled a form once it had its answers. One with no session left no trace of having had any other ending.
pub(crate) fn was_collected(status: Status, is_settled: bool, has_session: bool) -> bool {
    is_settled || (!has_session && status != Status::Submitted)
}
