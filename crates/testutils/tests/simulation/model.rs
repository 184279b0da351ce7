//! What the user did and was told, and what must follow from that. It knows nothing of how askform merges or stores.

use std::collections::{BTreeMap, BTreeSet};

use askform_core::{Sheet, Slot};
use serde_json::{Value, json};

use crate::script::Window;

pub(crate) const HOSTILE: &str = "<script>alert(1)</script>\u{1b}]0;x\u{7}";
pub(crate) const SLOTS: [Slot; 2] = [Slot::Answer(3), Slot::Additional];

pub(crate) fn form() -> Value {
    json!({ "title": HOSTILE, "questions": [
        { "question": HOSTILE, "options": ["0", "1", "2"], "required": false, "allowOther": false },
        { "question": "Rows?", "rows": ["a", "b"], "options": ["0", "1", "2"], "required": false },
        { "question": "Ticks?", "type": "checkbox", "options": ["0", "1"], "required": false, "allowOther": false },
        { "question": "Text?", "required": false },
    ] })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unit {
    Pick,
    Row(usize),
    Tick(usize),
    Text(usize),
}

impl Unit {
    pub(crate) const ALL: [Self; 7] =
        [Self::Pick, Self::Row(0), Self::Row(1), Self::Tick(0), Self::Tick(1), Self::Text(0), Self::Text(1)];
}

/// What a window shows or a result says. An option is its number, a tick is `x`, and nothing is empty.
pub(crate) type Shown = BTreeMap<Unit, String>;

pub(crate) fn shown(value: impl Fn(Unit) -> Option<String>) -> Shown {
    Unit::ALL.into_iter().map(|unit| (unit, value(unit).unwrap_or_default())).collect()
}

pub(crate) fn in_sheet(sheet: &Sheet) -> Shown {
    shown(|unit| match unit {
        Unit::Pick => sheet.selected(0).next().map(|it| it.to_string()),
        Unit::Row(row) => sheet.cell(1, row).map(|it| it.to_string()),
        Unit::Tick(choice) => sheet.is_picked(2, choice).then(|| "x".into()),
        Unit::Text(slot) => Some(sheet.text(SLOTS[slot]).into()),
    })
}

pub(crate) fn in_result(details: &Value) -> Shown {
    let (answers, text) = (&details["answers"], |value: &Value| value.as_str().map(str::to_owned));
    shown(|unit| match unit {
        Unit::Pick => text(&answers[0]["selected"][0]["value"]),
        Unit::Row(row) => text(&answers[1]["rows"][row]["answer"]),
        Unit::Tick(choice) => answers[2]["selected"]
            .as_array()?
            .iter()
            .any(|it| text(&it["value"]) == Some(choice.to_string()))
            .then(|| "x".into()),
        Unit::Text(0) => text(&answers[3]["text"]),
        Unit::Text(_) => text(&details["additionalText"]),
    })
}

/// How far an edit has got, by what its window was told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    Made(Window),
    /// With the process that is to sync it, if any is.
    Saved(Option<u32>),
    Synced,
    /// Its window was killed before it was saved, or the power failed before it was synced. It may or may not count.
    Unsure,
}

#[derive(Debug)]
struct UserEdit {
    unit: Unit,
    value: String,
    /// The word that it added, which is typed nowhere else.
    word: Option<String>,
    progress: Progress,
}

#[derive(Default)]
pub(crate) struct Model {
    /// In the order in which they were made.
    edits: Vec<UserEdit>,
    /// The words that the user has erased while they had them before them.
    erased: BTreeSet<String>,
    /// What was on the screen at each Submit.
    pub submitted: Vec<Shown>,
    pub has_declined: bool,
    pub asker_has_given_up: bool,
    /// What the user was told had been sent.
    pub sent: Option<Shown>,
    /// How often the asker has been given the ending without asking for it again.
    pub deliveries: u32,
    /// One was lost between the handing over and the record of that.
    pub may_repeat: bool,
}

impl Model {
    pub(crate) fn count(&self) -> usize {
        self.edits.len()
    }

    /// Gives the new value of what the user changes.
    pub(crate) fn change(&mut self, window: Window, unit: Unit, old: &str, erases: bool) -> String {
        let word = matches!(unit, Unit::Text(_)).then(|| format!("w{}.", self.edits.len()));
        let value = match (unit, &word) {
            (_, Some(word)) if erases => {
                self.erased.extend(old.split_inclusive('.').map(str::to_owned));
                word.clone()
            }
            (_, Some(word)) => format!("{old}{word}"),
            (Unit::Tick(_), _) => if old.is_empty() { "x" } else { "" }.into(),
            _ => ((old.parse().unwrap_or(self.edits.len()) + 1 + self.edits.len() % 2) % 3).to_string(),
        };
        self.edits.push(UserEdit { unit, value: value.clone(), word, progress: Progress::Made(window) });
        value
    }

    /// One that comes from a tab may find the text gone from where it was set aside.
    pub(crate) fn put_back(&mut self, unit: Unit, value: &str) {
        self.edits.push(UserEdit { unit, value: value.into(), word: None, progress: Progress::Unsure });
    }

    /// Moves on those of the first `count` edits that have got this far.
    pub(crate) fn advance(&mut self, count: usize, has_got: impl Fn(Progress) -> bool, to: Progress) {
        self.advance_between(0..count, has_got, to);
    }

    pub(crate) fn advance_between(
        &mut self,
        edits: std::ops::Range<usize>,
        has_got: impl Fn(Progress) -> bool,
        to: Progress,
    ) {
        self.edits[edits].iter_mut().filter(|edit| has_got(edit.progress)).for_each(|edit| edit.progress = to);
    }

    fn check_words(&self, texts: &[&str], place: &str, counts: impl Fn(Progress) -> bool) {
        for word in self.edits.iter().filter(|edit| counts(edit.progress)).filter_map(|edit| edit.word.as_ref()) {
            assert!(
                self.erased.contains(word) || texts.iter().any(|text| text.contains(word)),
                "{word} is lost from {place}: {texts:?}"
            );
        }
        for text in texts.iter().filter(|text| !text.is_empty()) {
            assert!(self.edits.iter().any(|edit| edit.value == *text), "nobody typed {text:?}, which is in {place}");
        }
    }

    pub(crate) fn check_window(&self, window: Window, sheet: &Sheet) {
        self.check_words(&texts_of(sheet), "its own window", |progress| progress == Progress::Made(window));
    }

    /// `sent` is what the form has ended with, if it has.
    pub(crate) fn check_stored(&self, draft: &Sheet, sent: Option<&Sheet>) {
        let is_saved = |progress| matches!(progress, Progress::Saved(_) | Progress::Synced);
        self.check_words(&[texts_of(draft), sent.map(texts_of).unwrap_or_default()].concat(), "the inbox", is_saved);
        for (unit, value) in in_sheet(draft) {
            let edits: Vec<&UserEdit> = self.edits.iter().filter(|edit| edit.unit == unit).collect();
            let latest = edits.iter().rposition(|edit| is_saved(edit.progress));
            let stands = edits[latest.unwrap_or(0)..].iter().any(|edit| edit.value == value);
            assert!(stands || (latest.is_none() && value.is_empty()), "{unit:?} holds {value:?} after {edits:?}");
        }
    }

    pub(crate) fn check_ending(&self, details: &Value) {
        match details["status"].as_str().unwrap() {
            "submitted" => assert!(
                self.submitted.contains(&in_result(details)),
                "the user never submitted {:?}, but {:?}",
                in_result(details),
                self.submitted
            ),
            "cancelled" => assert!(self.has_declined, "the user never declined"),
            _ => assert!(self.asker_has_given_up, "nobody ended it, and yet: {details}"),
        }
    }

    pub(crate) fn has_unsaved_edits(&self) -> bool {
        self.edits.iter().any(|edit| matches!(edit.progress, Progress::Made(_)))
    }

    pub(crate) fn has_synced_edits(&self) -> bool {
        self.edits.iter().any(|edit| edit.progress == Progress::Synced)
    }

    pub(crate) fn tell_sent(&mut self, shown: Shown) {
        assert_eq!(*self.sent.get_or_insert_with(|| shown.clone()), shown, "two answers were said to be sent");
    }

    pub(crate) fn deliver(&mut self, details: &Value) {
        self.check_ending(details);
        self.deliveries += 1;
    }
}

fn texts_of(sheet: &Sheet) -> Vec<&str> {
    SLOTS.into_iter().map(|slot| sheet.text(slot)).chain(sheet.set_aside().map(|aside| aside.text)).collect()
}
