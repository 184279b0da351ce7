//! Opens an outbox of version 1, which numbered nothing and left undo and sentences to the server.

use askform_core::{Answers, Changes, Edit, Place, Sheet, Slot, Undo};
use askform_tab::{Action, Numbered};
use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value, json};

pub(super) const VERSION: u32 = 1;

#[derive(Deserialize)]
pub(super) struct Kept {
    actions: Vec<OldAction>,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "camelCase")]
enum OldAction {
    Edit {
        #[serde(deserialize_with = "edit")]
        edit: Edit,
    },
    Type {
        slot: Slot,
        base: String,
        text: String,
    },
    Detach {
        question: usize,
        image: String,
    },
    Undo,
    StartRun,
    TakeBackRun,
}

/// An edit had its name among its fields.
fn edit<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Edit, D::Error> {
    let mut fields = Map::deserialize(deserializer)?;
    let name = fields.remove("edit").unwrap_or_default();
    let edit: Value = if fields.is_empty() { name } else { json!({ name.as_str().unwrap_or(""): fields }) };
    Edit::deserialize(edit).map_err(de::Error::custom)
}

impl Kept {
    /// `opened_at` is when its tab was opened, which is before any of its actions.
    pub(super) fn numbered(self, opened_at: u64, mut sheet: Sheet) -> Vec<Numbered> {
        let (mut undo, mut before_run) = (Undo::default(), sheet.answers().clone());
        let revise = |from: &Answers, to: &Answers| Action::Revise {
            from: Changes::of_marks(to, from),
            to: Changes::of_marks(from, to),
        };
        let renewed = |old: OldAction| {
            let before = sheet.answers().clone();
            let action = match old {
                OldAction::Edit { edit } if edit.is_shortcut() => {
                    let _ = undo.edit(&mut sheet, &edit, Place::default());
                    return Some(Action::Edit(edit));
                }
                OldAction::Undo => return undo.take_back(&mut sheet, None).map(|_| revise(&before, sheet.answers())),
                OldAction::StartRun => {
                    before_run = before;
                    return None;
                }
                OldAction::TakeBackRun => revise(&before, &before_run),
                OldAction::Edit { edit } => Action::Edit(edit),
                OldAction::Type { slot, base, text } => Action::Type { slot, base, text },
                OldAction::Detach { question, image } => Action::Detach { question, image },
            };
            action.make(&mut sheet).ok().map(|_| action)
        };
        let writer = u32::try_from(opened_at % (1 << 32)).unwrap_or(0);
        let actions = self.actions.into_iter().map(renewed).zip(1..);
        actions.filter_map(|(action, seq)| Some(Numbered { writer, seq, at: opened_at, action: action? })).collect()
    }
}
