//! The same actions in a terminal, on a page that is online and on one that is offline give the same result.

use askform_core::{Edit, Ending, Lang, Row, Sheet, Slot};
use askform_session::{AskedForm, Asker, Origin, Session, Viewer, Waiting};
use askform_tab::{Aim, Control, Focus, Gesture, Tab};
use askform_testutils::{Driver, Machine, config};
use askform_tools::{Call, Tool};
use askform_web::{Head, Site};
use proptest::prelude::*;
use proptest::sample::select;
use serde::Deserialize;
use serde_json::{Value, json};

/// Each can start with keys that choose.
const SENTENCES: [&str; 5] = ["but only here", "2 replicas", "1 more try", "12 of them", "über 3"];
const QUESTIONS: usize = 7;
const PACE: u64 = 150;

fn form() -> Value {
    let options = json!(["A", { "label": "B", "recommended": true }, "C"]);
    json!({ "questions": [
        { "id": "first", "question": "One?", "options": options },
        { "question": "After A?", "options": options, "when": { "id": "first", "is": "A" }, "allowOther": false },
        { "question": "Default?", "options": ["A", "B", "C"], "default": "C", "required": false },
        { "question": "Some?", "type": "checkbox", "options": options, "max": 2 },
        { "question": "Each?", "rows": ["a", { "label": "b", "default": "B" }, "c"], "options": ["A", "B", "C"] },
        { "question": "Order?", "type": "rank", "options": ["A", "B", "C"] },
        { "question": "How many?", "format": "integer", "default": "10" },
    ] })
}

#[derive(Clone, Copy, Debug)]
enum Act {
    Digit(usize),
    DigitAndUndo(usize),
    Enter,
    Sentence(&'static str),
    Note,
    Number(&'static str),
    Delegate,
    AcceptRest,
    AcceptAndUndo,
    DelegateRest,
}

/// A question, the choice that the user goes to there, and what they do.
fn steps() -> impl Strategy<Value = Vec<(usize, usize, Act)>> {
    let act = prop_oneof![
        4 => (1..=3usize).prop_map(Act::Digit),
        1 => (1..=3usize).prop_map(Act::DigitAndUndo),
        3 => select(&SENTENCES[..]).prop_map(Act::Sentence),
        2 => select(&["30", "007", "x"][..]).prop_map(Act::Number),
        4 => select(&[Act::Enter, Act::Enter, Act::Note, Act::Delegate, Act::AcceptRest, Act::AcceptAndUndo, Act::DelegateRest][..]),
    ];
    prop::collection::vec((0..QUESTIONS, 0..3usize, act), 1..14)
}

struct Page {
    machine: Machine,
    id: String,
    site: Site,
    tab: Tab,
    now: u64,
}

impl Page {
    fn open() -> Self {
        let (machine, call) = (Machine::default(), Call::new(Tool::Rich, form().to_string()));
        let (asked, _) = AskedForm::read(&call, true, machine.inbox(1).system(), ".").unwrap();
        let origin = Origin::new("agent", "/project", Waiting::Deferred);
        let mut asker = machine.within(1, |it| Asker::ask(asked, origin, None, it).unwrap());
        asker.save();
        let (id, mut site) = (asker.id().unwrap().to_owned(), Site::new(machine.inbox(2), true));
        let opened = request(&mut site, "GET", &format!("/{id}/form"), "");
        let tab = Tab::open(Deserialize::deserialize(&opened["start"]).unwrap(), 7, Lang::default(), 0);
        Self { machine, id, site, tab, now: 0 }
    }

    fn exchange(&mut self) {
        let body = json!(self.tab.request()).to_string();
        let outcome = request(&mut self.site, "POST", &format!("/{}/exchange", self.id), &body);
        self.tab.take(Deserialize::deserialize(&outcome["synced"]).unwrap(), self.now);
    }

    fn stored(&self) -> Sheet {
        let entry = self.machine.inbox(3).entry(&self.id).unwrap().unwrap();
        Viewer::open(entry, Lang::default(), None).unwrap().form().sheet().clone()
    }

    fn play(&mut self, question: usize, choice: usize, act: Act, is_online: bool) {
        let asked = self.tab.sheet().question(question);
        let control = match asked.traits() {
            traits if traits.is_typed => Control::Line,
            traits if traits.is_ordered => Control::Button,
            _ => Control::Option,
        };
        let aim = Aim { question: Some(question), choice: Some(choice).filter(|_| control != Control::Line), control };
        self.now += 5000;
        self.tab.handle(Gesture::Point, self.now);
        let gesture = match act {
            Act::Digit(n) | Act::DigitAndUndo(n) => Gesture::Print(n.to_string().parse().unwrap(), aim),
            Act::Enter if control == Control::Button => Gesture::Edit(Edit::Confirm { question }),
            Act::Enter => Gesture::Enter(aim),
            Act::Sentence(words) => return self.type_on(aim, words, is_online),
            Act::Number(words) => {
                let (slot, sheet) = (Slot::Answer(question), self.tab.sheet());
                Gesture::Type(
                    slot,
                    format!("{}{words}", if sheet.is_replaced_by_typing(slot) { "" } else { sheet.text(slot) }),
                )
            }
            Act::Note => {
                let slot = Slot::ChoiceNote(question, choice);
                Gesture::Type(slot, format!("{}Because", self.tab.sheet().text(slot)))
            }
            Act::Delegate => Gesture::Edit(Edit::Delegate { question }),
            Act::AcceptRest | Act::AcceptAndUndo => Gesture::Edit(Edit::AcceptRest),
            Act::DelegateRest => Gesture::Edit(Edit::DelegateRest),
        };
        let before = self.tab.sheet().answers().clone();
        self.send(gesture, is_online);
        if matches!(act, Act::DigitAndUndo(_) | Act::AcceptAndUndo) && *self.tab.sheet().answers() != before {
            self.send(Gesture::Undo, is_online);
        }
    }

    fn send(&mut self, gesture: Gesture, is_online: bool) -> askform_tab::Effect {
        self.now += PACE;
        let effect = self.tab.handle(gesture, self.now);
        if is_online {
            self.exchange();
        } else {
            self.tab.request();
            self.tab.fail(0);
        }
        effect
    }

    /// As a browser does: it follows the focus, and types the keys that are not taken.
    fn type_on(&mut self, mut aim: Aim, words: &str, is_online: bool) {
        let mut field = None;
        for character in words.chars() {
            let effect = self.send(Gesture::Print(character, aim), is_online);
            match effect.focus {
                Some(Focus::Choice(_, choice)) => aim.choice = Some(choice),
                Some(Focus::Field(slot)) => (field, aim.control) = (Some(slot), Control::Field),
                _ => {}
            }
            if let Some(slot) = field.filter(|_| !effect.is_taken) {
                self.tab.handle(Gesture::Type(slot, format!("{}{character}", self.tab.sheet().text(slot))), self.now);
            }
        }
        self.send(Gesture::OtherKey, is_online);
    }
}

fn request(site: &mut Site, method: &str, target: &str, body: &str) -> Value {
    let secret = site.invite(0, "", false, |_| None).lines[0].rsplit('#').next().map(|it| format!("Bearer {it}"));
    let (host, origin) = (Some("localhost".into()), Some("http://localhost".into()));
    let head =
        Head { method: method.into(), target: target.into(), host, origin, authorization: secret, ..Head::default() };
    serde_json::from_slice(&site.respond(&head, body.as_bytes()).body).unwrap()
}

fn play_in_terminal(mut form: Driver, question: usize, choice: usize, act: Act) -> Driver {
    let is_typed = form.sheet().question(question).traits().is_typed;
    for _ in 0..30 {
        form = match form.place() {
            place if place.question != Some(question) => form.press("tab"),
            _ if is_typed => break,
            place if place.editing.is_some() => form.press("escape"),
            place if place.row != Some(Row::Choice(choice)) => form.press("down"),
            _ => break,
        };
    }
    let before = form.sheet().answers().clone();
    // An arrow ends the line, as a click does on the page.
    if !is_typed {
        form = form.press("shift+down");
    } else if !matches!(act, Act::Number(_) | Act::Enter) && form.place().editing.is_some() {
        form = form.press("escape");
    }
    form = match act {
        Act::Digit(n) | Act::DigitAndUndo(n) => form.press(&n.to_string()),
        Act::Enter => form.press("enter"),
        Act::Sentence(words) | Act::Number(words) => form.typing(words),
        Act::Note => form.press("alt+n").typing("Because"),
        Act::Delegate => form.press("alt+d"),
        Act::AcceptRest | Act::AcceptAndUndo => form.press("alt+r"),
        Act::DelegateRest => form.press("alt+e"),
    };
    if matches!(act, Act::DigitAndUndo(_) | Act::AcceptAndUndo) && *form.sheet().answers() != before {
        form = form.press("alt+u");
    }
    form
}

fn result(sheet: &Sheet) -> String {
    Tool::Rich.reply(sheet, Ending::Submitted).text
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn the_page_does_as_the_terminal_does_online_and_offline(steps in steps()) {
        let (mut terminal, mut online, mut offline) = (Driver::new(Tool::Rich, &form()), Page::open(), Page::open());
        for (question, choice, act) in steps {
            let (sheet, traits) = (terminal.sheet(), terminal.sheet().question(question).traits());
            let is_for_text = matches!(act, Act::Number(_));
            let is_for_list = matches!(act, Act::Digit(_) | Act::DigitAndUndo(_) | Act::Sentence(_) | Act::Note);
            // With no Other, a terminal's list is filtered by words, and the page has a field for that.
            let would_filter = matches!(act, Act::Sentence(_)) && traits.picks_one && !sheet.question(question).has_other();
            if !sheet.is_shown(question) || would_filter || if traits.is_typed { is_for_list } else { is_for_text } {
                continue;
            }
            // A browser's focus cannot be on another radio button than the one that is chosen.
            let choice = sheet.selected(question).next().filter(|_| traits.picks_one).unwrap_or(choice);
            terminal = play_in_terminal(terminal, question, choice, act);
            for (page, is_online) in [(&mut online, true), (&mut offline, false)] {
                page.play(question, choice, act, is_online);
                prop_assert_eq!(result(page.tab.sheet()), result(terminal.sheet()));
            }
        }
        offline.site = Site::new(offline.machine.inbox(4), true);
        for page in [&mut online, &mut offline] {
            page.exchange();
            page.exchange();
            prop_assert_eq!(result(&page.stored()), result(terminal.sheet()));
        }
    }
}
