//! The settings menus. Each is a form of one question, so they work wherever forms do.

use askform_core::{
    Answer, Checkbox, Choice, Command, Form, Label, Lang, List, Question, Radio, Shape, Text, TextInput,
};
use askform_tools::Tool;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Change, LOCAL_MODEL, MAX_SECONDS, SESSION_MODEL, Settings};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Menu {
    Main,
    Display,
    Bell,
    Accessible,
    Timeout,
    Locale,
    Tools,
    Keys,
    /// The keys of the command with this name.
    Key(String),
    Model,
    ModelSearch,
    /// The thinking level of the model with this id.
    Thinking(String),
    /// Submitting accepts the offer.
    OfferDemo,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Models {
    /// `provider/id`
    pub session: Option<String>,
    /// Those that have credentials.
    pub available: Vec<ModelInfo>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ModelInfo {
    pub id: String,
    /// The thinking levels that it supports.
    pub levels: Vec<String>,
}

/// What an answer to a menu leads to.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MenuStep {
    pub changes: Vec<Change>,
    pub next: Option<Menu>,
}

const PAGES: [Menu; 8] =
    [Menu::Display, Menu::Bell, Menu::Accessible, Menu::Timeout, Menu::Locale, Menu::Tools, Menu::Keys, Menu::Model];

/// A row: its value, its label, and whether it is the current setting.
type MenuRow = (String, String, bool);

impl Menu {
    pub fn form(&self, settings: &Settings, lang: Lang, models: &Models) -> Form {
        let entries = self.entries(settings, lang, models);
        let choice = |(position, (value, label, _)): (usize, &MenuRow)| Choice {
            value: Label::new(value),
            label: Label::new(label),
            position,
            ..Choice::default()
        };
        let prompt = match self {
            Self::Timeout => lang.text("settings.timeout.question").into(),
            Self::Model => lang.text("settings.model.question").into(),
            Self::Key(name) => lang.fill("settings.keys.question", &[("name", name)]),
            _ => self.name(lang).to_owned(),
        };
        let options = List { choices: entries.iter().enumerate().map(choice).collect(), sections: Vec::new() };
        let defaults: Vec<usize> = (0..entries.len()).filter(|&row| entries[row].2).collect();
        let shape = match self {
            Self::Timeout | Self::Key(_) => {
                let default = Text::optional(&self.current(settings, lang, models));
                Shape::Text(TextInput { default, format: None, can_be_empty: true })
            }
            Self::Tools => Shape::Checkbox(Checkbox { options, defaults, min: Some(0), ..Checkbox::default() }),
            _ => Shape::Radio(Radio { options, default: defaults.first().copied(), ..Radio::default() }),
        };
        let title =
            (*self != Self::OfferDemo).then(|| Label::new(&format!("askform · {}", lang.text("settings.title"))));
        let mut form = Form::menu(title, Question::new(self.name(lang), &prompt, shape));
        form.flow.search_first = *self == Self::ModelSearch;
        form
    }

    /// `None` declines: the menu was answered with its way out.
    pub fn step(&self, form: &Form, answer: &Answer, models: &Models) -> Option<MenuStep> {
        let values: Vec<&str> = answer.selected.iter().map(|&row| &*form.questions[0].choices()[row].value).collect();
        let (value, text) = (values.first().copied().unwrap_or(""), answer.text.as_deref().unwrap_or(""));
        let set = |pairs: &[(&str, Value)]| MenuStep {
            changes: pairs.iter().map(|(key, value)| Change { key: (*key).to_owned(), value: value.clone() }).collect(),
            next: None,
        };
        let open = |menu: Self| MenuStep { changes: Vec::new(), next: Some(menu) };
        let model =
            |id: &str, thinking: Value| set(&[("extraction.model", json!(id)), ("extraction.thinking", thinking)]);
        Some(match self {
            Self::Main => open(PAGES.get(*answer.selected.first()?)?.clone()),
            Self::Display => set(&[("display", json!(value))]),
            Self::Bell => set(&[("bell", json!(value == "on"))]),
            Self::Accessible => set(&[("accessible", json!(value == "on"))]),
            Self::Timeout => match text
                .parse::<u32>()
                .ok()
                .filter(|&seconds| seconds <= MAX_SECONDS)
                .or(text.is_empty().then_some(0))
            {
                Some(seconds) => set(&[("timeoutSeconds", json!(seconds))]),
                None => open(Self::Timeout),
            },
            Self::Locale => set(&[("locale", json!(Some(value).filter(|code| !code.is_empty())))]),
            Self::Tools => set(&[("tools", json!(values))]),
            Self::Keys => open(Self::Key(value.to_owned())),
            Self::Key(name) => {
                let keys: Vec<&str> = text.split_whitespace().collect();
                set(&[(&format!("keys.{name}"), json!(Some(keys).filter(|keys| !keys.is_empty())))])
            }
            Self::Model if [SESSION_MODEL, LOCAL_MODEL].contains(&value) => model(value, Value::Null),
            Self::Model => open(Self::ModelSearch),
            Self::ModelSearch if models.levels(value).len() > 1 => open(Self::Thinking(value.to_owned())),
            Self::ModelSearch => model(value, Value::Null),
            Self::Thinking(id) => model(id, json!(value)),
            Self::OfferDemo => (value == "on").then(MenuStep::default)?,
        })
    }

    fn name(&self, lang: Lang) -> &'static str {
        lang.text(match self {
            Self::Main => "settings.which",
            Self::Display => "settings.display",
            Self::Bell => "settings.bell",
            Self::Accessible => "settings.accessible",
            Self::Timeout => "settings.timeout",
            Self::Locale => "settings.locale",
            Self::Tools => "settings.tools",
            Self::Keys | Self::Key(_) => "settings.keys",
            Self::Model | Self::ModelSearch => "settings.model",
            Self::Thinking(_) => "settings.thinking",
            Self::OfferDemo => "extract.offerDemo",
        })
    }

    /// The setting's value, in words.
    fn current(&self, settings: &Settings, lang: Lang, models: &Models) -> String {
        match self {
            Self::Timeout => (settings.timeout_ms.unwrap_or(0) / 1000).to_string(),
            Self::Keys => settings.keys.iter().map(|(command, _)| command.name()).collect::<Vec<_>>().join(", "),
            Self::Key(name) => {
                let keymap = settings.keymap(&Form::default(), &[]);
                Command::from_name(name)
                    .map(|command| keymap.keys(command).collect::<Vec<_>>().join(" "))
                    .unwrap_or_default()
            }
            Self::Model => match settings.extraction_model.as_deref() {
                None => lang.text("settings.model.unset").into(),
                Some(SESSION_MODEL) => lang.text("settings.model.session").into(),
                Some(LOCAL_MODEL) => lang.text("settings.model.local").into(),
                Some(model) => model.into(),
            },
            _ => {
                let current = self.entries(settings, lang, models).into_iter().filter(|entry| entry.2);
                current.map(|(_, label, _)| label).collect::<Vec<_>>().join(", ")
            }
        }
    }

    fn entries(&self, settings: &Settings, lang: Lang, models: &Models) -> Vec<MenuRow> {
        let entry =
            |value: &str, key: &str, is_current: bool| (value.to_owned(), lang.text(key).to_owned(), is_current);
        let same = |value: &str, is_current: bool| (value.to_owned(), value.to_owned(), is_current);
        let switch = |on: bool| vec![entry("on", "settings.on", on), entry("off", "settings.off", !on)];
        let with_current = |name: &str, page: &Self| match page.current(settings, lang, models) {
            current if current.is_empty() => name.to_owned(),
            current => format!("{name}: {current}"),
        };
        let model = settings.extraction_model.as_deref();
        match self {
            Self::Main => {
                let pages = PAGES.iter().map(|page| (String::new(), with_current(page.name(lang), page), false));
                pages.chain([entry("", "prompts.done", false)]).collect()
            }
            Self::Display => vec![
                entry("inline", "settings.display.inline", !settings.full_screen),
                entry("overlay", "settings.display.overlay", settings.full_screen),
            ],
            Self::Bell => switch(settings.bell),
            Self::Accessible => switch(settings.accessible),
            Self::Locale => {
                let current = settings.locale.as_deref().map(Lang::closest);
                let languages = Lang::all()
                    .map(|it| (it.code().into(), format!("{} ({})", it.name(), it.code()), Some(it) == current));
                [entry("", "settings.locale.system", current.is_none())].into_iter().chain(languages).collect()
            }
            Self::Tools => Tool::ALL[1..].iter().map(|tool| same(tool.name(), settings.tools.contains(tool))).collect(),
            Self::Keys => {
                let label = |command: Command| {
                    with_current(
                        &format!("{} ({})", command.help(lang), command.name()),
                        &Self::Key(command.name().into()),
                    )
                };
                Command::ALL.iter().map(|&command| (command.name().into(), label(command), false)).collect()
            }
            Self::Model => {
                let name = models.session.as_ref().map(|id| format!(" ({id})")).unwrap_or_default();
                let session = (
                    SESSION_MODEL.into(),
                    format!("{}{name}", lang.text("settings.model.session")),
                    model == Some(SESSION_MODEL),
                );
                let search = entry("search", "settings.model.search", model.is_some_and(|model| model.contains('/')));
                let local = entry(LOCAL_MODEL, "settings.model.local", model == Some(LOCAL_MODEL));
                [session].into_iter().chain((!models.available.is_empty()).then_some(search)).chain([local]).collect()
            }
            Self::ModelSearch => models.available.iter().map(|info| same(&info.id, model == Some(&info.id))).collect(),
            Self::Thinking(id) => models
                .levels(id)
                .iter()
                .map(|level| same(level, settings.extraction_thinking.as_ref() == Some(level)))
                .collect(),
            Self::OfferDemo => vec![entry("on", "extract.openDemo", false), entry("off", "review.cancel", false)],
            Self::Timeout | Self::Key(_) => Vec::new(),
        }
    }
}

impl Models {
    fn levels(&self, id: &str) -> &[String] {
        self.available.iter().find(|model| model.id == id).map_or(&[], |model| &model.levels)
    }
}
