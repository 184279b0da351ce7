//! Drives a screen with scripts of keys, as a host would.

use askform_core::{Draft, Ending, Form, Lang, Place, Sheet, Showing};
use askform_session::settings::Settings;
use askform_session::{AskedForm, DraftLog, History};
use askform_tools::{Call, Rejection, Reply, Tool, answer_sheet};
use askform_tui::{ActiveScreen, Effect, Frame, Input, Screen, ScreenOptions, Size};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::{Machine, Terminal};

/// Slower than any held key, and than the wait for one.
const PAUSE: u64 = 1200;
/// An Enter that might be a held one ends the form only after this long.
const DOUBT: u64 = 140;

pub struct Driver {
    screen: Screen,
    draft: Draft,
    pub terminal: Terminal,
    pub size: Size,
    pub now: u64,
    pub ending: Option<Ending>,
    tool: Tool,
}

pub fn fixture(name: &str) -> Value {
    let path = format!("{}/../../tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

pub fn sheet(tool: Tool, args: &Value) -> Sheet {
    Sheet::new(read(tool, &args.to_string()).unwrap())
}

/// A model's call, as it is read today.
pub fn read(tool: Tool, args: &str) -> Result<Form, Rejection> {
    Call::new(tool, args).preview()
}

/// The same for a script's call.
pub fn form_of_script(tool: Tool, args: &Value) -> Result<Form, Rejection> {
    let (asked, _) =
        AskedForm::read(&Call::new(tool, args.to_string()), false, Machine::default().inbox(1).system(), ".")?;
    Ok((*asked.form).clone())
}

pub fn answer_all(form: &Form, answers: &Value) -> Result<Sheet, String> {
    answer_sheet(Sheet::new(form.clone()), answers).map_err(|rejection| rejection.message)
}

pub fn rich(questions: Value) -> Driver {
    Driver::new(Tool::Rich, &Value::Object([("questions".to_owned(), questions)].into_iter().collect()))
}

pub fn checkbox(options: &[&str]) -> Driver {
    rich(json!([{ "question": "Which?", "type": "checkbox", "options": options }]))
}

impl Driver {
    pub fn new(tool: Tool, args: &Value) -> Self {
        Self::with(tool, sheet(tool, args), "", |_| {})
    }

    /// As `askform FILE` asks it.
    pub fn for_script(args: &Value) -> Self {
        Self::with(Tool::Rich, Sheet::new(form_of_script(Tool::Rich, args).unwrap()), "", |_| {})
    }

    pub fn with(tool: Tool, sheet: Sheet, settings: &str, adjust: impl FnOnce(&mut ScreenOptions)) -> Self {
        Self::of_draft(tool, Draft::new(sheet), settings, adjust)
    }

    /// Opens where the user has left it.
    pub fn at(tool: Tool, sheet: Sheet, place: Option<Place>) -> Self {
        Self::of_draft(tool, Draft { place, ..Draft::new(sheet) }, "", |_| {})
    }

    fn of_draft(tool: Tool, mut draft: Draft, settings: &str, adjust: impl FnOnce(&mut ScreenOptions)) -> Self {
        let settings = Settings::read(settings.as_bytes());
        let mut options = ScreenOptions {
            lang: Lang::default(),
            keymap: settings.keymap(draft.sheet.form(), &[]),
            fills_terminal: settings.full_screen,
            has_host_editor: false,
            showing: Showing { has_browser: true, timeout_ms: settings.timeout_ms, ..Showing::default() },
        };
        adjust(&mut options);
        let (screen, size) = (Screen::new(&mut draft, options), Size { columns: 80, rows: 24 });
        let mut driver = Self { screen, draft, terminal: Terminal::default(), size, now: 0, ending: None, tool };
        driver.view();
        driver.send(Input::Shown, 0);
        driver
    }

    pub fn screen(&mut self) -> ActiveScreen<'_> {
        self.screen.on(&mut self.draft)
    }

    pub fn sheet(&self) -> &Sheet {
        &self.draft.sheet
    }

    pub fn place(&self) -> Place {
        self.draft.place_or_start()
    }

    pub fn frame(&mut self, size: Size) -> Frame {
        self.screen.on(&mut self.draft).view(size, self.now, &self.terminal)
    }

    pub fn wake_at(&mut self) -> Option<u64> {
        self.screen.on(&mut self.draft).wake_at(self.now)
    }

    pub fn sized(mut self, columns: usize, rows: usize) -> Self {
        self.size = Size { columns, rows };
        self.view();
        self
    }

    /// Sends an input `after` milliseconds, and draws as a host would.
    pub fn send(&mut self, input: Input<'_>, after: u64) -> Effect {
        self.now += after;
        let effect = self.screen.on(&mut self.draft).handle(input, self.now, &self.terminal);
        if let Effect::Finish(ending) = effect {
            assert_eq!(self.ending.replace(ending), None, "the form ended twice");
        }
        self.view();
        effect
    }

    pub fn key(&mut self, key: &str, after: u64) {
        if self.send(Input::Key(key), after) == Effect::ToEditor {
            let mut text = self.screen().editor().unwrap().text.to_owned();
            match key {
                "backspace" => drop(text.pop()),
                "space" => text.push(' '),
                "shift+enter" => text.push('\n'),
                _ if key.chars().count() == 1 => text.push_str(key),
                _ => {}
            }
            self.send(Input::Text(&text), 0);
        }
    }

    /// Presses keys by name. A word in single quotes is typed, with `_` for a space.
    pub fn press(mut self, script: &str) -> Self {
        for word in script.split_whitespace() {
            assert_eq!(self.ending, None, "the form ended before {word}");
            match word.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
                Some(text) => {
                    text.chars().for_each(|c| self.key(&if c == '_' { "space".into() } else { c.to_string() }, PAUSE));
                }
                None => self.key(word, PAUSE),
            }
            self.wait(DOUBT);
        }
        self
    }

    /// Lets time pass with the ticks that the form asks for.
    pub fn wait(&mut self, length: u64) {
        let end = self.now + length;
        while let Some(at) = self.wake_at().filter(|&at| at <= end && self.ending.is_none()) {
            self.send(Input::Tick, at - self.now);
        }
        self.now = end;
    }

    /// Types with this pause before each key, until the form ends. It gives what was left to type.
    pub fn type_at<'a>(&mut self, pause: u64, text: &'a str) -> &'a str {
        for (at, c) in text.char_indices() {
            self.wait(pause);
            if self.ending.is_some() {
                return &text[at..];
            }
            self.key(&if c == '\n' { "enter".into() } else { c.to_string().replace(' ', "space") }, 0);
        }
        ""
    }

    /// Reads the form, types quickly, and stops.
    pub fn typing(mut self, text: &str) -> Self {
        self.wait(3000);
        assert_eq!(self.type_at(150, text), "");
        self.wait(3000);
        self
    }

    pub fn paste(mut self, text: &str) -> Self {
        if self.send(Input::Paste, PAUSE) == Effect::ToEditor {
            let text = format!("{}{text}", self.screen().editor().unwrap().text);
            self.send(Input::Text(&text), 0);
        }
        self
    }

    pub fn click(mut self, text: &str) -> Self {
        let view = self.view();
        let (y, line) = view.lines().enumerate().find(|(_, line)| line.contains(text)).unwrap();
        self.send(Input::Click { x: line[..line.find(text).unwrap()].width(), y }, PAUSE);
        self
    }

    pub fn view(&mut self) -> String {
        let text = self.screen().editor().map_or("", |editing| editing.text).to_owned();
        self.terminal.text.replace(text);
        let frame = self.frame(self.size);
        self.terminal.plain(&frame.lines)
    }

    #[track_caller]
    pub fn shows(mut self, text: &str) -> Self {
        let view = self.view();
        assert!(view.contains(text), "{text:?} is not in:\n{view}");
        self
    }

    #[track_caller]
    pub fn hides(mut self, text: &str) -> Self {
        let view = self.view();
        assert!(!view.contains(text), "{text:?} is in:\n{view}");
        self
    }

    #[track_caller]
    pub fn reply(&self) -> Reply {
        self.tool.reply(self.sheet(), self.ending.expect("the form is still open"))
    }

    /// A question's answer as it stands, in `ask_rich_questions`' details.
    pub fn answer(&self, question: usize) -> Value {
        Tool::Rich.reply(self.sheet(), Ending::Aborted).details["answers"][question].take()
    }

    /// The frame, the draft and the result, as they stand.
    pub fn everything(&mut self) -> String {
        let (view, sheet) = (self.view(), self.sheet());
        let draft = DraftLog::new(String::new(), sheet).write_whole(sheet, self.place(), None);
        format!("{view}\n{}\n{:?}\n{sheet:?}", json!(draft), self.tool.reply(sheet, Ending::Submitted))
    }

    /// The form as it is opened again from its draft.
    pub fn reopened(&self) -> Self {
        let (sheet, mut blank) = (self.sheet(), self.sheet().blank());
        let draft = DraftLog::new(String::new(), sheet).write_whole(sheet, self.place(), None);
        let place = History::new(&[json!(draft)]).replay(&mut blank);
        Self::at(self.tool, blank, place)
    }

    pub fn is_on_question(&self) -> bool {
        self.place().question.is_some()
    }

    /// What a program would be given for a secret.
    pub fn secret(&self, question: usize) -> Option<&str> {
        self.sheet().secret(question)
    }

    pub fn selected(&self, question: usize) -> Vec<String> {
        let answer = self.answer(question);
        answer["selected"]
            .as_array()
            .unwrap()
            .iter()
            .map(|choice| choice["label"].as_str().unwrap().to_owned())
            .collect()
    }
}
