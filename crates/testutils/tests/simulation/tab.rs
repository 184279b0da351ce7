//! A browser's tab: the real engine, with what the user has seen in it.

use askform_core::{Lang, Sheet};
use askform_tab::{Connection, Gesture, Start, Synced, Tab as Engine};
use serde::Deserialize;
use serde_json::Value;

use crate::model::Shown;

#[derive(Default)]
pub(crate) struct Tab {
    /// `None` until the page has loaded.
    pub engine: Option<Engine>,
    /// What the browser's storage holds of the tabs before it, each with how many edits had been made by then.
    pub kept: Vec<(String, usize)>,
    /// What was on the screen at each Submit.
    pub submitted: Vec<Shown>,
    pub has_ended: bool,
}

impl Tab {
    pub(crate) fn close(&mut self, edits: usize) {
        let kept = self.engine.take().and_then(|engine| engine.kept());
        self.kept.extend(kept.map(|kept| (serde_json::to_string(&kept).unwrap(), edits)));
    }

    pub(crate) fn open(&mut self, opened: &Value, writer: u32) {
        let start: Start = Deserialize::deserialize(&opened["start"]).unwrap();
        let now = start.now;
        self.engine = Some(Engine::open(start, writer, Lang::default(), now));
        (self.submitted, self.has_ended) = (Vec::new(), !opened["ending"].is_null());
    }

    /// The browser's clock agrees with the server's.
    pub(crate) fn take(&mut self, outcome: &Value) {
        let synced: Synced = Deserialize::deserialize(&outcome["synced"]).unwrap();
        let now = synced.now;
        self.engine().take(synced, now);
        self.has_ended |= !outcome["ending"].is_null();
    }

    pub(crate) fn engine(&mut self) -> &mut Engine {
        self.engine.as_mut().unwrap()
    }

    pub(crate) fn sheet(&self) -> &Sheet {
        self.engine.as_ref().unwrap().sheet()
    }

    pub(crate) fn is_sending(&mut self) -> bool {
        self.engine().connection() == Connection::Sending
    }

    pub(crate) fn act(&mut self, gesture: Gesture, now: u64) {
        self.engine().handle(gesture, now);
    }
}
