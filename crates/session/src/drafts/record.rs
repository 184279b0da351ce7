//! One entry in a draft's log.

use std::collections::BTreeSet;
use std::ops::Not;

use askform_core::{Changes, Place};
use askform_tools::Status;
use serde::{Deserialize, Serialize};

use crate::AskedForm;

/// Of the records, and of the state folder.
pub(crate) const VERSION: u32 = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub(crate) version: u32,
    /// The form's key.
    pub(crate) form: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) asked: Option<AskedForm>,
    /// The form's id in the inbox.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) entry: Option<String>,
    /// The records before this one no longer count: its changes are from the untouched form.
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) fresh: bool,
    /// Counts on from the last fresh record, so that a missing one shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seq: Option<u32>,
    #[serde(skip_serializing_if = "Changes::is_empty")]
    pub(crate) changes: Changes,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) place: Option<Place>,
    /// How the form ended, if this record is its last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) status: Option<Status>,
    /// The questions whose work has gone on to a later form. `null` is the additional text.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) moved: BTreeSet<Option<usize>>,
}

impl Record {
    pub(crate) fn of(key: &str) -> Self {
        Self { version: VERSION, form: key.to_owned(), ..Self::default() }
    }

    /// Whether it only says that work has moved, and so is no sign that the form was open.
    pub(super) fn is_forwarding(&self) -> bool {
        !self.fresh && !self.moved.is_empty()
    }
}
