//! `askform.json`. A bad value falls back alone; a file that is broken or newer is left as it is.

mod menu;
mod write;

use askform_core::{Command, Form, KeyProblem, Keymap, Label, Lang};
use askform_tools::{Tool, json_file, one_or_many};
use serde_json::{Map, Value};

pub use self::menu::{Menu, MenuStep, ModelInfo, Models};
pub use self::write::{Change, cst_value, write};

const VERSION: u64 = 1;
pub const SESSION_MODEL: &str = "session";
pub const LOCAL_MODEL: &str = "local";
const THINKING_LEVELS: [&str; 7] = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];
/// A day. It also keeps timers within what hosts can set.
const MAX_SECONDS: u32 = 86_400;

#[derive(Clone, Debug)]
pub struct Settings {
    pub full_screen: bool,
    pub bell: bool,
    pub accessible: bool,
    pub timeout_ms: Option<u64>,
    /// How long ended forms and drafts stay in the state folder.
    pub keep_days: u32,
    pub(crate) notify: Notify,
    /// Where the user's own tunnel or proxy makes `askform web` reachable.
    pub public_url: Option<String>,
    pub tools: Vec<Tool>,
    pub extraction_model: Option<String>,
    pub extraction_thinking: Option<String>,
    pub extraction_timeout_seconds: u32,
    pub shows_hint: bool,
    locale: Option<String>,
    keys: Vec<(Command, Vec<String>)>,
    errors: Vec<SettingsError>,
}

#[derive(Clone, Debug)]
pub(crate) enum Notify {
    Off,
    Terminal,
    /// The terminal, and this program with its arguments.
    Program(Vec<String>),
}

#[derive(Clone, Debug)]
enum SettingsError {
    Broken(String),
    Newer,
    /// A key, and what it should hold.
    BadValue(String, String),
    Key(Command, KeyProblem),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            full_screen: false,
            bell: true,
            accessible: false,
            timeout_ms: None,
            keep_days: 30,
            notify: Notify::Terminal,
            public_url: None,
            tools: Vec::new(),
            extraction_model: None,
            extraction_thinking: None,
            extraction_timeout_seconds: 120,
            shows_hint: true,
            locale: None,
            keys: Vec::new(),
            errors: Vec::new(),
        }
    }
}

impl Settings {
    /// Reads the file's content. A missing file is the same as an empty one.
    pub fn read(bytes: &[u8]) -> Self {
        let mut settings = Self::default();
        match root(bytes) {
            Ok(root) => settings.take_values(&Value::Object(root)),
            Err(error) => settings.errors.push(error),
        }
        settings
    }

    /// The defaults, for a file that exists but could not be opened.
    pub fn unreadable(reason: &str) -> Self {
        Self { errors: vec![SettingsError::Broken(reason.to_owned())], ..Self::default() }
    }

    /// What is wrong with the file, for the user.
    pub fn notices(&self, lang: Lang, file: &str) -> Vec<String> {
        self.errors.iter().map(|error| error.describe(lang, file)).collect()
    }

    pub fn has_extraction_model(&self) -> bool {
        self.extraction_model.is_some()
    }

    /// The first language that is named by the flag, this file, rpiv-i18n's file, or the environment's variables.
    pub fn lang(&self, flag: Option<&str>, rpiv_file: &[u8], variable: impl Fn(&str) -> Option<String>) -> Lang {
        let shared = json_file::parse(rpiv_file).ok().and_then(|config| Some(config["locale"].as_str()?.to_owned()));
        let named = [flag.map(str::to_owned), self.locale.clone(), shared];
        let mut tags = named.into_iter().chain(["LC_ALL", "LC_MESSAGES", "LANG"].map(variable)).flatten();
        tags.find(|tag| !tag.trim().is_empty()).map(|tag| Lang::closest(&tag)).unwrap_or_default()
    }

    /// The keys for a form, after any that the host binds for the same commands.
    pub fn keymap(&self, form: &Form, host_keys: &[(Command, Vec<String>)]) -> Keymap {
        let mut keymap = Keymap::new(form.flow.keys);
        for (command, keys) in host_keys {
            // Where a form gives Escape another meaning, the host's cancel key does not take it back.
            if keymap.keys(*command).next().is_some() {
                keymap.adopt(*command, keys);
            }
        }
        for (command, keys) in &self.keys {
            keymap.bind(*command, keys);
        }
        keymap
    }

    fn take_values(&mut self, root: &Value) {
        let mut reader = Reader { root, errors: &mut self.errors };
        let seconds = |value: &Value| u32::try_from(value.as_u64()?).ok().filter(|&seconds| seconds <= MAX_SECONDS);
        let one_of = |names: &'static [&'static str]| {
            move |value: &Value| value.as_str().filter(|name| names.contains(name)).map(str::to_owned)
        };

        self.full_screen = reader
            .get("display", "\"inline\" | \"overlay\"", one_of(&["inline", "overlay"]))
            .is_some_and(|name| name == "overlay");
        self.bell = reader.get("bell", "true | false", Value::as_bool).unwrap_or(self.bell);
        self.accessible = reader.get("accessible", "true | false", Value::as_bool).unwrap_or(self.accessible);
        self.timeout_ms =
            reader.get("timeoutSeconds", "0 … 86400", seconds).filter(|&n| n > 0).map(|n| u64::from(n) * 1000);
        let days =
            reader.get("keepDays", "0 … 36500", |value| u32::try_from(value.as_u64()?).ok().filter(|&n| n <= 36_500));
        self.keep_days = days.unwrap_or(self.keep_days);
        let notify = reader.get("notify", "[\"notify-send\", \"{title}\", \"{body}\"] | false", |value| match value {
            Value::Bool(on) => Some(if *on { Notify::Terminal } else { Notify::Off }),
            Value::Array(words) if !words.is_empty() => names(value).map(Notify::Program),
            _ => None,
        });
        self.notify = notify.unwrap_or(Notify::Terminal);
        reader.get("web", "{ \"publicUrl\": … }", |value| value.is_object().then_some(()));
        self.public_url = reader.get("web.publicUrl", "\"https://…\"", |value| value.as_str().map(str::to_owned));
        self.locale = reader.get("locale", "\"de\", \"pt-BR\", …", |value| value.as_str().map(str::to_owned));
        reader.get("extraction", "{ \"model\": … }", |value| value.is_object().then_some(()));
        self.extraction_model = reader.get("extraction.model", "\"provider/id\" | \"session\" | \"local\"", |value| {
            value
                .as_str()
                .filter(|&model| [SESSION_MODEL, LOCAL_MODEL].contains(&model) || model.contains('/'))
                .map(str::to_owned)
        });
        self.shows_hint = reader.get("extraction.hint", "true | false", Value::as_bool).unwrap_or(true);
        self.extraction_thinking =
            reader.get("extraction.thinking", &THINKING_LEVELS.join(" | "), one_of(&THINKING_LEVELS));
        let timeout = reader.get("extraction.timeoutSeconds", "1 … 86400", |value| seconds(value).filter(|&n| n > 0));
        self.extraction_timeout_seconds = timeout.unwrap_or(self.extraction_timeout_seconds);

        for name in reader.get("tools", "[\"checkbox_picker\", …]", names).unwrap_or_default() {
            let expected =
                || SettingsError::BadValue(format!("tools: {name}"), Tool::ALL.map(Tool::name)[1..].join(" | "));
            Tool::from_name(&name).map_or_else(|| reader.errors.push(expected()), |tool| self.tools.push(tool));
        }
        let keys = reader.get("keys", "{ \"note\": [\"m\"] }", |value| value.as_object().cloned());
        self.take_keys(&keys.unwrap_or_default());
    }

    fn take_keys(&mut self, keys: &Map<String, Value>) {
        for (name, value) in keys {
            match (Command::from_name(name), names(value)) {
                (Some(command), Some(keys)) => self.keys.push((command, keys)),
                (None, _) => self.errors.push(SettingsError::BadValue(
                    format!("keys.{name}"),
                    "up | down | mark | confirm | note | …".into(),
                )),
                (_, None) => {
                    self.errors.push(SettingsError::BadValue(format!("keys.{name}"), "[\"m\", \"ctrl+n\"]".into()));
                }
            }
        }
        // Commands that are rebound give up their keys first, so that swapping two keys is no clash.
        let mut keymap = Keymap::new(&[]);
        for (command, _) in &self.keys {
            keymap.bind(*command, &[] as &[&str]);
        }
        for (command, keys) in &self.keys {
            self.errors
                .extend(keymap.bind(*command, keys).into_iter().map(|problem| SettingsError::Key(*command, problem)));
        }
    }
}

/// The file's object, if this version may read and write it.
fn root(bytes: &[u8]) -> Result<Map<String, Value>, SettingsError> {
    let root = match json_file::parse(bytes)? {
        Value::Object(root) => root,
        Value::Null => Map::new(),
        _ => return Err(SettingsError::Broken("expected a JSON object".into())),
    };
    match root.get("version").map(Value::as_u64) {
        None | Some(Some(VERSION)) => Ok(root),
        Some(Some(2..)) => Err(SettingsError::Newer),
        Some(_) => Err(SettingsError::Broken("\"version\" must be 1".into())),
    }
}

/// A list of strings, or one string.
fn names(value: &Value) -> Option<Vec<String>> {
    one_or_many(value).iter().map(|item| item.as_str().map(str::to_owned)).collect()
}

struct Reader<'a> {
    root: &'a Value,
    errors: &'a mut Vec<SettingsError>,
}

impl Reader<'_> {
    /// The value at a dotted path. One that is there but cannot be read is a fault.
    fn get<T>(&mut self, path: &str, expected: &str, read: impl Fn(&Value) -> Option<T>) -> Option<T> {
        let value =
            path.split('.').try_fold(self.root, |value, key| value.get(key)).filter(|value| !value.is_null())?;
        let read = read(value);
        if read.is_none() {
            self.errors.push(SettingsError::BadValue(path.into(), expected.into()));
        }
        read
    }
}

impl From<json_file::JsonError> for SettingsError {
    fn from(error: json_file::JsonError) -> Self {
        Self::Broken(error.to_string())
    }
}

impl SettingsError {
    fn describe(&self, lang: Lang, file: &str) -> String {
        let text = match self {
            Self::Broken(reason) => lang.fill("settings.broken", &[("file", &file), ("reason", reason)]),
            Self::Newer => lang.fill("settings.newer", &[("file", &file)]),
            Self::BadValue(key, expected) => {
                lang.fill("settings.badValue", &[("file", &file), ("key", key), ("expected", expected)])
            }
            Self::Key(command, problem) => {
                let (message, name, other) = match problem {
                    KeyProblem::Unknown(name) => ("settings.unknownKey", name, ""),
                    KeyProblem::Reserved(name) => ("settings.reservedKey", name, ""),
                    KeyProblem::Clash(name, other) => ("settings.clash", name, other.name()),
                };
                lang.fill(
                    message,
                    &[("file", &file), ("key", &format!("keys.{}", command.name())), ("name", name), ("other", &other)],
                )
            }
        };
        Label::new(&text).to_string()
    }
}
