//! A host for tests: a terminal that is a string, and an editor that appends and deletes.

use std::borrow::Cow;
use std::cell::RefCell;

use askform_contracts::drafts::{Call, History, Log, Request};
use askform_contracts::settings::Settings;
use askform_contracts::{Rejection, Reply, Tool, answer_sheet};
use askform_form::{
    EditorShape, Effect, Ending, Form, Host, Input, Lang, Line, Palette, Role, Screen, ScreenOptions, Sheet, Size,
    Token, paint,
};
use serde_json::{Value, json};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub(crate) const CURSOR: &str = "▏";
/// Slower than any held key, and than the wait for one.
const PAUSE: u64 = 1200;
/// An Enter that might be a held one ends the form only after this long.
const DOUBT: u64 = 140;

#[derive(Default)]
pub(crate) struct Terminal {
    text: RefCell<String>,
    editor_lines: RefCell<Vec<String>>,
    pub highlighted: RefCell<Vec<String>>,
}

impl Terminal {
    pub(crate) fn plain(&self, lines: &[Line]) -> String {
        let plain = |line: &Line| {
            let painted = paint(line, self);
            let text: String = painted
                .split("\x1b[")
                .enumerate()
                .map(|(n, part)| if n == 0 { part } else { part.split_once('m').unwrap().1 })
                .collect();
            text.trim_end().to_owned()
        };
        lines.iter().map(plain).collect::<Vec<_>>().join("\n")
    }
}

impl Host for Terminal {
    fn grapheme_width(&self, grapheme: &str) -> usize {
        grapheme.width()
    }

    fn highlight(&self, code: &str, language: &str) -> Vec<Token> {
        self.highlighted.borrow_mut().push(format!("{language}: {} lines", code.lines().count()));
        code.split_inclusive(' ').map(|word| Token { bytes: word.len(), role: Role::Syntax(word.len()) }).collect()
    }

    fn names_in(&self, folder: &str) -> Option<Vec<String>> {
        let names: &[&str] = match folder.trim_end_matches('/') {
            "." => &["src", "setup.py", ".git"],
            "./src" => &["main.rs"],
            _ => return None,
        };
        Some(names.iter().map(|&name| name.into()).collect())
    }

    fn diagram(&self, source: &str) -> Option<String> {
        source.starts_with("graph").then(|| format!("┌ {} lines ┐", source.lines().count()))
    }

    fn editor(&self, width: usize) -> EditorShape {
        let mut lines = vec![String::new()];
        for grapheme in format!("{}{CURSOR}", self.text.borrow()).graphemes(true) {
            if grapheme == "\n" || lines.last().unwrap().width() + grapheme.width() > width {
                lines.push(String::new());
            }
            lines.last_mut().unwrap().push_str(grapheme.trim_matches('\n'));
        }
        *self.editor_lines.borrow_mut() =
            lines.iter().map(|line| format!("{line}{}", " ".repeat(width.saturating_sub(line.width())))).collect();
        EditorShape { lines: lines.len(), cursor_line: lines.len() - 1 }
    }
}

impl Palette for Terminal {
    fn color(&self, _: Role) -> Cow<'_, str> {
        "".into()
    }

    fn editor_line(&self, line: usize) -> Cow<'_, str> {
        self.editor_lines.borrow()[line].clone().into()
    }
}

pub(crate) struct Driver {
    pub screen: Screen,
    pub terminal: Terminal,
    pub size: Size,
    pub now: u64,
    pub ending: Option<Ending>,
    tool: Tool,
}

pub(crate) fn fixture(name: &str) -> Value {
    let path = format!("{}/../../tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

pub(crate) fn sheet(tool: Tool, args: &Value) -> Sheet {
    Request::of_model(Call { tool, args: args.to_string(), source: None }).sheet().unwrap()
}

/// A model's call, as it is read today.
pub(crate) fn read(tool: Tool, args: &str) -> Result<Form, Rejection> {
    let request = Request::of_model(Call { tool, args: args.into(), source: None });
    request.sheet().map(|sheet| sheet.form().clone())
}

pub(crate) fn answer_all(form: &Form, answers: &Value) -> Result<Sheet, String> {
    answer_sheet(Sheet::new(form.clone()), answers)
}

pub(crate) fn rich(questions: Value) -> Driver {
    Driver::new(Tool::Rich, &Value::Object([("questions".to_owned(), questions)].into_iter().collect()))
}

pub(crate) fn checkbox(options: &[&str]) -> Driver {
    rich(json!([{ "question": "Which?", "type": "checkbox", "options": options }]))
}

impl Driver {
    pub(crate) fn new(tool: Tool, args: &Value) -> Self {
        Self::with(tool, sheet(tool, args), "", |_| {})
    }

    /// As `askform FILE` asks it.
    pub(crate) fn for_script(args: &Value) -> Self {
        let request = Request::new(Call { tool: Tool::Rich, args: args.to_string(), source: None });
        Self::with(Tool::Rich, request.sheet().unwrap(), "", |_| {})
    }

    pub(crate) fn with(tool: Tool, sheet: Sheet, settings: &str, adjust: impl FnOnce(&mut ScreenOptions)) -> Self {
        let settings = Settings::read(settings.as_bytes());
        let mut options = ScreenOptions {
            lang: Lang::default(),
            keymap: settings.keymap(sheet.form(), &[]),
            fills_terminal: settings.full_screen,
            timeout_ms: settings.timeout_ms,
            place: None,
        };
        adjust(&mut options);
        let size = Size { columns: 80, rows: 24 };
        let mut driver = Self {
            screen: Screen::new(sheet, options),
            terminal: Terminal::default(),
            size,
            now: 0,
            ending: None,
            tool,
        };
        driver.screen.offer_browser();
        driver.send(Input::Shown, 0);
        driver
    }

    pub(crate) fn sized(mut self, columns: usize, rows: usize) -> Self {
        self.size = Size { columns, rows };
        self.view();
        self
    }

    /// Sends an input `after` milliseconds, and draws as a host would.
    pub(crate) fn send(&mut self, input: Input<'_>, after: u64) -> Effect {
        self.now += after;
        let effect = self.screen.handle(input, self.now, &self.terminal);
        if let Effect::Finish(ending) = effect {
            assert_eq!(self.ending.replace(ending), None, "the form ended twice");
        }
        self.view();
        effect
    }

    pub(crate) fn key(&mut self, key: &str, after: u64) {
        if self.send(Input::Key(key), after) == Effect::ToEditor {
            let mut text = self.screen.editor().unwrap().text.to_owned();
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
    pub(crate) fn press(mut self, script: &str) -> Self {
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
    pub(crate) fn wait(&mut self, length: u64) {
        let end = self.now + length;
        while let Some(at) = self.screen.wake_at(self.now).filter(|&at| at <= end && self.ending.is_none()) {
            self.send(Input::Tick, at - self.now);
        }
        self.now = end;
    }

    /// Types with this pause before each key, until the form ends. It gives what was left to type.
    pub(crate) fn type_at<'a>(&mut self, pause: u64, text: &'a str) -> &'a str {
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
    pub(crate) fn typing(mut self, text: &str) -> Self {
        self.wait(3000);
        assert_eq!(self.type_at(150, text), "");
        self.wait(3000);
        self
    }

    pub(crate) fn paste(mut self, text: &str) -> Self {
        if self.send(Input::Paste, PAUSE) == Effect::ToEditor {
            let text = format!("{}{text}", self.screen.editor().unwrap().text);
            self.send(Input::Text(&text), 0);
        }
        self
    }

    pub(crate) fn click(mut self, text: &str) -> Self {
        let view = self.view();
        let (y, line) = view.lines().enumerate().find(|(_, line)| line.contains(text)).unwrap();
        self.send(Input::Click { x: line[..line.find(text).unwrap()].width(), y }, PAUSE);
        self
    }

    pub(crate) fn view(&mut self) -> String {
        self.screen.editor().map_or("", |editing| editing.text).clone_into(&mut self.terminal.text.borrow_mut());
        let frame = self.screen.view(self.size, self.now, &self.terminal);
        self.terminal.plain(&frame.lines)
    }

    #[track_caller]
    pub(crate) fn shows(mut self, text: &str) -> Self {
        let view = self.view();
        assert!(view.contains(text), "{text:?} is not in:\n{view}");
        self
    }

    #[track_caller]
    pub(crate) fn hides(mut self, text: &str) -> Self {
        let view = self.view();
        assert!(!view.contains(text), "{text:?} is in:\n{view}");
        self
    }

    #[track_caller]
    pub(crate) fn reply(&self) -> Reply {
        self.tool.reply(self.screen.sheet(), self.ending.expect("the form is still open"))
    }

    /// A question's answer as it stands, in `ask_rich_questions`' details.
    pub(crate) fn answer(&self, question: usize) -> Value {
        Tool::Rich.reply(self.screen.sheet(), Ending::Aborted).details["answers"][question].take()
    }

    /// The frame, the draft and the result, as they stand.
    pub(crate) fn everything(&mut self) -> String {
        let (view, sheet) = (self.view(), self.screen.sheet());
        let draft = Log::new(String::new(), sheet).write_whole(sheet, self.screen.place(), None);
        format!("{view}\n{}\n{:?}\n{sheet:?}", json!(draft), self.tool.reply(sheet, Ending::Submitted))
    }

    /// The form as it is opened again from its draft.
    pub(crate) fn reopened(&self) -> Self {
        let (sheet, mut blank) = (self.screen.sheet(), self.screen.sheet().blank());
        let draft = Log::new(String::new(), sheet).write_whole(sheet, self.screen.place(), None);
        let place = History::new(&[json!(draft)]).replay(&mut blank);
        Self::with(self.tool, blank, "", |options| options.place = place)
    }

    pub(crate) fn is_on_question(&self) -> bool {
        self.screen.place().question().is_some()
    }

    /// What a program would be given for a secret.
    pub(crate) fn secret(&self, question: usize) -> Option<&str> {
        self.screen.sheet().secret(question)
    }

    pub(crate) fn selected(&self, question: usize) -> Vec<String> {
        let answer = self.answer(question);
        answer["selected"]
            .as_array()
            .unwrap()
            .iter()
            .map(|choice| choice["label"].as_str().unwrap().to_owned())
            .collect()
    }
}
