//! A browser's tab, as `crates/web/page/draft.ts` talks to its server.

use serde_json::{Value, json};

use crate::model::{SLOTS, Shown, Unit, shown};

#[derive(Default)]
pub(crate) struct Tab {
    pub writer: u32,
    seq: u32,
    sent_seq: u32,
    /// It is `Null` until the page has loaded.
    snapshot: Value,
    seen: Value,
    /// Each action, with how it looks until the server has had its say.
    outbox: Vec<(Value, Option<(Unit, String)>)>,
    unsaved: Vec<Value>,
    /// What was on the screen at each Submit.
    pub submitted: Vec<Shown>,
    pub has_ended: bool,
}

fn is_ending(action: &Value) -> bool {
    action["action"] == "submit" || action["action"] == "decline"
}

impl Tab {
    pub(crate) fn is_loaded(&self) -> bool {
        !self.snapshot.is_null()
    }

    /// It takes over what the browser has kept of the tab before it.
    pub(crate) fn load(&mut self, writer: u32, snapshot: Value) {
        self.fail();
        let unsaved = std::mem::take(&mut self.unsaved).into_iter().map(|action| (action, None));
        let outbox: Vec<_> = unsaved.chain(std::mem::take(&mut self.outbox)).collect();
        let seen = if outbox.is_empty() { snapshot["version"].clone() } else { u32::MAX.into() };
        *self = Self { writer, seen, snapshot, outbox, ..Self::default() };
    }

    pub(crate) fn shows(&self) -> Shown {
        let (questions, number) = (&self.snapshot["questions"], |value: &Value| Some(value.as_u64()?.to_string()));
        let mut shown = shown(|unit| match unit {
            Unit::Pick => number(&questions[0]["choices"][0]),
            Unit::Row(row) => number(&questions[1]["cells"][row]),
            Unit::Tick(choice) => questions[2]["choices"].as_array()?.contains(&choice.into()).then(|| "x".into()),
            Unit::Text(slot) => Some(self.snapshot["texts"][json!(SLOTS[slot]).to_string()].as_str()?.into()),
        });
        shown.extend(self.outbox.iter().filter_map(|(_, echo)| echo.clone()));
        shown
    }

    /// The first text that it shows as set aside.
    pub(crate) fn aside(&self) -> Option<&Value> {
        let is_put_back = |aside: &Value| self.outbox.iter().any(|(it, _)| it["edit"]["id"] == aside["id"]);
        self.snapshot["asides"].as_array()?.iter().find(|aside| !is_put_back(aside))
    }

    pub(crate) fn is_sending(&self) -> bool {
        self.outbox.iter().any(|(action, _)| is_ending(action))
    }

    pub(crate) fn act(&mut self, mut action: Value, echo: Option<(Unit, String)>, now: u64) {
        let goes_on = |(last, _): &mut (Value, _)| {
            let is_unsent = last["writer"] == self.writer && last["seq"].as_u64() > Some(self.sent_seq.into());
            is_unsent && action["action"] == "type" && last["slot"] == action["slot"]
        };
        if let Some((last, _)) = self.outbox.pop_if(goes_on) {
            action["base"] = last["base"].clone();
        }
        self.seq += 1;
        (action["writer"], action["seq"], action["at"], action["seen"]) =
            (self.writer.into(), self.seq.into(), now.into(), self.seen.clone());
        self.outbox.push((action, echo));
    }

    /// The body of its next request, and how many of the outbox's actions that holds.
    pub(crate) fn request(&mut self) -> (String, usize) {
        self.sent_seq = self.seq;
        let actions: Vec<&Value> = self.unsaved.iter().chain(self.outbox.iter().map(|(action, _)| action)).collect();
        (
            json!({ "seen": self.snapshot["version"], "writer": self.writer, "actions": actions }).to_string(),
            self.outbox.len(),
        )
    }

    pub(crate) fn fail(&mut self) {
        self.outbox.retain(|(action, _)| !is_ending(action));
    }

    pub(crate) fn take(&mut self, outcome: &Value, sent: usize) {
        self.unsaved.extend(self.outbox.drain(..sent).map(|(action, _)| action).filter(|action| !is_ending(action)));
        if outcome["isSaved"] == true {
            self.unsaved.clear();
        }
        if !outcome["snapshot"].is_null() {
            self.snapshot = outcome["snapshot"].clone();
        }
        if self.outbox.is_empty() {
            self.seen = self.snapshot["version"].clone();
        }
        if !outcome["notice"].is_null() {
            self.fail();
        }
        self.has_ended |= !outcome["ending"].is_null();
    }
}
