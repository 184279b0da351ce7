//! Keeps the tab in step with its server, which may be slow, away or restarted.

use askform_core::{Guard, Lang, Sheet, TypedLine, Undo, Writer};
use serde::Serialize;

use crate::action::{Action, Numbered};
use crate::outbox::{Kept, Outbox};
use crate::protocol::{Exchange, Start, Synced};
use crate::tab::{Link, Tab};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Connection {
    Saved,
    Saving,
    /// An ending is on its way.
    Sending,
    Offline,
    SignedOut,
    /// It may come back, since its asker posts it again if the state folder is deleted.
    Gone,
    TooLong,
}

impl Tab {
    pub fn open(Start { mut form, flow, state, now: server_now }: Start, writer: Writer, lang: Lang, now: u64) -> Self {
        form.flow = flow;
        let mut sheet = Sheet::new(form);
        sheet.apply(&state.work);
        Self {
            filters: sheet.form().questions.iter().map(|_| None).collect(),
            sheet,
            link: Link { seen: state.version, clock_lead: lead(server_now, now), ..Link::default() },
            state,
            lang,
            outbox: Outbox::new(writer),
            undo: Undo::default(),
            guard: Guard::default(),
            line: TypedLine::default(),
            stray: None,
            notice: None,
            shows_problems: false,
            last_sheet: None,
            now,
        }
    }

    /// What the browser is to keep. Secrets and endings are never among it.
    pub fn kept(&self) -> Option<Kept> {
        let is_secret = |action: &Action| matches!(*action, Action::Type { slot, .. } if self.sheet.has_slot(slot) && self.sheet.is_secret(slot));
        let actions: Vec<_> =
            self.outbox.all().filter(|it| !it.action.is_ending() && !is_secret(&it.action)).cloned().collect();
        (!actions.is_empty()).then_some(Kept { version: Kept::VERSION, actions })
    }

    pub fn request(&mut self) -> Exchange {
        let is_ending = self.outbox.is_ending();
        // A server that is away is only asked whether it is back, so that typing stays one action.
        let is_probe = !is_ending && self.link.failure.is_some() && self.connection() != Connection::TooLong;
        Exchange {
            seen: self.state.version,
            writer: self.outbox.writer,
            actions: self.outbox.send(is_probe),
            secrets: if is_ending { self.link.ending_secrets.clone() } else { self.secrets() },
        }
    }

    /// Takes the answer to the last request, or to an image.
    pub fn take(&mut self, Synced { state, notice, is_saved, now: server_now }: Synced, now: u64) {
        if self.link.failure.take().is_some() && self.notice.as_deref() == Some(self.lang.text("page.notSubmitted")) {
            self.notice = Some(self.lang.text("page.submitAgain").to_owned());
        }
        self.link.clock_lead = lead(server_now, now);
        self.outbox.arrived(is_saved);
        if let Some(notice) = notice {
            self.refuse(notice);
        }
        if let Some(state) = state {
            self.state = state;
            self.redo_outbox();
        }
        if self.outbox.waiting.is_empty() {
            self.link.seen = self.state.version;
        }
    }

    /// The last request has failed with this status, which is 0 if there was no response.
    pub fn fail(&mut self, status: u16) {
        self.link.failure = Some(status);
        if self.connection() == Connection::TooLong {
            self.outbox.was_not_read();
        }
        if self.outbox.call_off_ending() {
            self.notice = Some(self.lang.text("page.notSubmitted").to_owned());
        }
    }

    /// Tells the user that something was not taken. If they have ended the form meanwhile, they did so without knowing.
    pub fn refuse(&mut self, notice: String) {
        self.outbox.call_off_ending();
        self.notice = Some(notice);
    }

    pub fn connection(&self) -> Connection {
        match self.link.failure {
            Some(413) => Connection::TooLong,
            _ if self.outbox.is_ending() => Connection::Sending,
            Some(403) => Connection::SignedOut,
            Some(410) => Connection::Gone,
            Some(_) => Connection::Offline,
            None if self.outbox.waiting.is_empty() => Connection::Saved,
            None => Connection::Saving,
        }
    }

    fn redo_outbox(&mut self) {
        let (before, mut sheet) = (self.sheet.answers().clone(), self.sheet.blank());
        sheet.apply(&self.state.work);
        sheet.set_secrets(self.secrets());
        for Numbered { action, .. } in &self.outbox.waiting {
            // The server will say why, if it refuses it too.
            let _ = action.make(&mut sheet);
        }
        self.sheet = sheet;
        if *self.sheet.answers() != before {
            // Taking a key back would take another window's change with it.
            self.line.forget_commands();
        }
    }
}

fn lead(server: u64, browser: u64) -> i64 {
    server.cast_signed().wrapping_sub(browser.cast_signed())
}
