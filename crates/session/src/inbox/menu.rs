//! The inbox as a menu, for hosts and users that cannot have its live screen.

use askform_core::{Choice, Form, Label, Lang, List, Question, Radio, Section, Shape, Sheet, Text, shorten};
use serde::Serialize;

use super::files::Origin;
use super::folder::{Inbox, StoreError};
use crate::drafts::History;

/// What a row of the menu leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Pick {
    /// The waiting form with this id.
    Form(String),
    /// The session's draft with this key.
    Draft(String),
    /// The menu of forms to decline.
    Declining,
    Decline(String),
}

#[derive(Default)]
pub struct InboxMenu {
    picks: Vec<Pick>,
    prompt: &'static str,
    list: List,
}

impl Inbox {
    /// The forms of the viewer's own session come first. `drafts` are the unfinished ones in that session.
    /// `None` if there is nothing to pick.
    pub fn menu(
        &self,
        viewer: Option<&Origin>,
        drafts: &[History],
        is_declining: bool,
        lang: Lang,
    ) -> Result<Option<InboxMenu>, StoreError> {
        let super::Listing { mut waiting, projects, .. } = self.listing()?;
        waiting.sort_by_cached_key(|entry| usize::from(!entry.info.origin.is_in_session_of(viewer)));
        let mut menu = InboxMenu {
            prompt: if is_declining { "inbox.declineWhich" } else { "inbox.which" },
            ..InboxMenu::default()
        };

        for entry in &waiting {
            let is_gone = entry.is_orphan() && !entry.info.origin.is_in_session_of(viewer);
            let gone = if is_gone { format!(" · {}", lang.text("inbox.gone")) } else { String::new() };
            let about = format!("{} · {}{gone}", projects.asker(entry), entry.since(entry.info.created_at, lang));
            let pick = if is_declining { Pick::Decline } else { Pick::Form };
            menu.add(pick(entry.id.clone()), &entry.info.title, &about);
        }
        if !is_declining && !waiting.is_empty() {
            menu.add(Pick::Declining, lang.text("inbox.decline"), "");
        }
        let start = menu.picks.len();
        let is_waiting = |draft: &History| waiting.iter().any(|entry| draft.entry() == Some(&entry.id));
        for draft in drafts.iter().filter(|draft| !is_declining && !is_waiting(draft)) {
            if let Some(asked) = draft.asked() {
                menu.add(Pick::Draft(draft.key().to_owned()), &asked.form.name(), "");
            }
        }
        if menu.picks.len() > start {
            let (heading, choices) = (Label::new(lang.text("inbox.drafts")), start..menu.picks.len());
            menu.list.sections.push(Section { heading, context: None, choices });
        }
        Ok((!menu.picks.is_empty()).then_some(menu))
    }
}

impl InboxMenu {
    fn add(&mut self, pick: Pick, title: &str, about: &str) {
        let position = self.picks.len();
        let (value, description) = (Label::new(&position.to_string()), Text::optional(about));
        self.list.choices.push(Choice { value, label: short(title), description, position, ..Choice::default() });
        self.picks.push(pick);
    }

    pub fn form(&self, lang: Lang) -> Form {
        let (header, options) = (lang.text("inbox.title"), self.list.clone());
        let question =
            Question::new(header, lang.text(self.prompt), Shape::Radio(Radio { options, ..Radio::default() }));
        Form::menu(Some(Label::new(&format!("askform · {header}"))), question)
    }

    pub fn picked(&self, sheet: &Sheet) -> Option<&Pick> {
        self.picks.get(sheet.selected(0).next()?)
    }
}

pub(super) fn short(title: &str) -> Label {
    Label::new(&shorten(title, 60))
}
