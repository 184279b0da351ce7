//! Drafts, as a log of small records in the host's session. A form is stored once; later records hold what changed.
//!
//! These types are a stored format. Add fields with defaults, or raise `VERSION` and keep reading the old one.

use askform_form::{Answers, Changes, Form, Kind, Place, Sheet, Text};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::details::Status;
use crate::rejection::Rejection;
use crate::tools::Tool;

const VERSION: u32 = 1;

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

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    version: u32,
    /// The form's key.
    form: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<Call>,
    /// The records before this one no longer count.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fresh: bool,
    #[serde(skip_serializing_if = "Changes::is_empty")]
    changes: Changes,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Place>,
    /// How the form ended, if this record is its last.
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
}

impl Call {
    pub fn form(&self) -> Result<Form, Rejection> {
        Ok(Form { source: self.source.as_deref().and_then(Text::optional), ..self.tool.read(&self.args)? })
    }
}

/// The same for two calls that show the same form, and only for those: a "Proceed?" about something else must
/// not open with the earlier "Yes". It is FNV-1a, which unlike the standard hasher is the same in every build.
pub fn key(tool: Tool, form: &Form) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut add = |texts: &[Option<&str>]| {
        for byte in texts.iter().flat_map(|text| text.unwrap_or("").bytes().chain([0])) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    };
    add(&[Some(tool.name()), form.title.as_deref(), form.context.as_deref(), form.source.as_deref()]);
    for question in &form.questions {
        let kind = match question.kind {
            Kind::Radio => "Radio",
            Kind::Checkbox => "Checkbox",
            Kind::Text => "Text",
            Kind::Rank => "Rank",
        };
        let defaults: Vec<String> = question.default_choices.iter().map(usize::to_string).collect();
        let shape = format!("{kind}[{}]", defaults.join(", "));
        add(&[
            Some(&question.id),
            Some(&question.prompt),
            Some(&shape),
            question.context.as_deref(),
            question.default_text.as_deref(),
        ]);
        for choice in &question.choices {
            add(&[Some(&choice.value), Some(&choice.label), choice.description.as_deref(), choice.preview.as_deref()]);
        }
        for section in &question.sections {
            add(&[Some(&section.heading), section.context.as_deref()]);
        }
    }
    format!("{hash:016x}")
}

/// One form's records, oldest first. Any that are damaged or of a later version are passed over.
pub struct History(Vec<Record>);

impl History {
    pub fn new(records: &[Value]) -> Self {
        Self(
            records
                .iter()
                .filter_map(|record| Record::deserialize(record).ok())
                .filter(|record| record.version == VERSION)
                .collect(),
        )
    }

    pub fn call(&self) -> Option<&Call> {
        self.0.iter().find_map(|record| record.call.as_ref())
    }

    pub fn was_submitted(&self) -> bool {
        self.0.last().is_some_and(|record| record.status == Some(Status::Submitted))
    }

    /// Whether the user would want to be reminded of it. A form that they dismissed untouched is finished.
    pub fn is_unfinished(&self) -> bool {
        match self.0.last().map(|record| record.status) {
            None | Some(Some(Status::Submitted)) => false,
            Some(Some(Status::Cancelled | Status::Chat)) => {
                self.current().iter().any(|record| !record.changes.is_empty())
            }
            Some(_) => true,
        }
    }

    /// Fills in the sheet, and says where the user was.
    pub fn replay(&self, sheet: &mut Sheet) -> Option<Place> {
        self.current().iter().for_each(|record| sheet.apply(&record.changes));
        self.current().iter().rev().find_map(|record| record.place)
    }

    fn current(&self) -> &[Record] {
        &self.0[self.0.iter().rposition(|record| record.fresh).unwrap_or(0)..]
    }
}

/// Writes records, each relative to the one before.
#[derive(Clone)]
pub struct Log {
    key: String,
    written: Answers,
    place: Option<Place>,
}

impl Log {
    /// A log that goes on from what `sheet` holds.
    pub fn new(key: String, sheet: &Sheet) -> Self {
        Self { key, written: sheet.answers().clone(), place: None }
    }

    /// Goes on from what `sheet` holds now.
    pub fn restart(&mut self, sheet: &Sheet) {
        self.written = sheet.answers().clone();
    }

    /// Marks the form as open. It stores the call, unless an earlier record has.
    pub fn opening(&self, call: &Call, history: &History, fresh: bool) -> Record {
        self.stamp(Record { call: history.call().is_none().then(|| call.clone()), fresh, ..Record::default() })
    }

    pub fn has_unwritten_answers(&self, sheet: &Sheet) -> bool {
        self.written != *sheet.answers()
    }

    /// A record of what has changed, or `None` if nothing has and the form is still open.
    pub fn write(&mut self, sheet: &Sheet, place: Place, status: Option<Status>) -> Option<Record> {
        let changes = sheet.changes_since(&self.written);
        let moved = self.place.replace(place) != Some(place);
        if !changes.is_empty() {
            self.written = sheet.answers().clone();
        }
        (moved || status.is_some() || !changes.is_empty())
            .then(|| self.stamp(Record { changes, place: Some(place), status, ..Record::default() }))
    }

    fn stamp(&self, record: Record) -> Record {
        Record { version: VERSION, form: self.key.clone(), ..record }
    }
}
