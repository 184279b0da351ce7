//! The operations that the extension can call.

use std::fmt::Display;

use askform_contracts::drafts::{Call, History};
use askform_contracts::extraction::{self, ExtractionStep, ModelMessage};
use askform_contracts::settings::{self, Settings};
use askform_contracts::{Spec, Tool, activation, transcript};
use askform_form::{Label, Lang};
use serde_json::Value;

use crate::host::{Imports, Pi};
use crate::session::Session;
use crate::wire::{
    CallEntry, Closed, Closing, Colors, Config, Environment, Extraction, Loaded, Message, Opened, Opening,
    PaintedFrame, PiEvent, PlainPrompt, ResultEntry, Saved, SettingsEdit, Stored, Subject, TimedInput, ToolRequest,
    Update, View,
};

pub(crate) struct Engine {
    pi: Pi,
    settings: Settings,
    settings_path: String,
    lang: Lang,
    session: Option<Session>,
}

macro_rules! operations {
    ($engine:ident; $($name:ident($argument:pat => $input:ty) -> $output:ty $body:block)*) => {
        impl Engine {
            /// A request that cannot be read is a fault in the extension, so it traps.
            pub(crate) fn dispatch(&mut self, request: &str) -> String {
                let $engine = self;
                let (name, json) = request.split_once('\n').expect("a request starts with its operation");
                match name {
                    $(stringify!($name) => {
                        let $argument: $input = serde_json::from_str(json).expect("the argument has the operation's type");
                        let output: $output = $body;
                        serde_json::to_string(&output).expect("results are plain data")
                    })*
                    _ => panic!("no operation is named {name}"),
                }
            }
        }

        #[cfg(test)]
        pub(crate) fn declare(types: &mut crate::typescript::Types) {
            $(types.operation::<$input, $output>(stringify!($name));)*
        }
    };
}

operations! { engine;
    configure(environment => Environment) -> Config { engine.configure(environment) }
    colors(colors => Colors) -> () {
        engine.pi.colors = colors;
        engine.session.iter_mut().for_each(Session::restyle);
    }
    message(Message { key, values } => Message) -> String {
        let values: Vec<(&str, &dyn Display)> = values.iter().map(|(name, value)| (name.as_str(), value as _)).collect();
        Label::new(&engine.lang.fill(&key, &values)).to_string()
    }
    edit(SettingsEdit { content, changes } => SettingsEdit) -> Saved {
        let (lang, path) = (engine.lang, &engine.settings_path);
        let bytes = content.bytes().map_err(|reason| Settings::unreadable(reason).notices(lang, path).concat());
        bytes.and_then(|bytes| settings::write(&bytes, &changes, lang, path)).map_or_else(Saved::Refused, Saved::Content)
    }

    specs(() => ()) -> Vec<(Tool, Spec)> { Tool::ALL.map(|tool| (tool, tool.spec())).into() }
    wanted(request => ToolRequest) -> Vec<Tool> {
        activation::wanted(&engine.settings, request.requested.as_deref(), request.has_ui, &request.named)
    }
    named(text => String) -> Vec<Tool> { activation::named_in(&text) }
    conforms(call => Call) -> bool { call.tool.accepts_unrepaired(&call.args) }

    call(CallEntry { tool, args, width } => CallEntry) -> Vec<String> {
        engine.pi.paint(&[transcript::call(&engine.pi, engine.lang, tool, &args, width)])
    }
    result(entry => ResultEntry) -> Vec<String> {
        let (tool, details) = (Tool::from_name(&entry.tool).unwrap_or(Tool::Rich), serde_json::from_str(&entry.details).unwrap_or_default());
        engine.pi.paint(&transcript::result(&engine.pi, engine.lang, tool, (&entry.text, &details), entry.expanded, entry.width))
    }

    source(messages => Vec<ModelMessage>) -> Option<String> { extraction::source(&messages).map(str::to_owned) }
    extract(Extraction { source, session_model, attempts } => Extraction) -> ExtractionStep {
        extraction::next(&source, &engine.settings, session_model.as_deref(), &attempts, engine.lang)
    }
    stored(records => Vec<Value>) -> Stored {
        let history = History::new(&records);
        Stored { call: history.call().cloned(), unfinished: history.is_unfinished() }
    }

    load(subject => Subject) -> Loaded {
        let session = Session::load(subject, &engine.settings, engine.lang);
        session.map_or_else(|reply| Loaded::Refused(*reply), |session| engine.session.insert(session).describe())
    }
    open(opening => Opening) -> Opened { open_session(&mut engine.session).open(opening, &engine.settings) }
    announce(form_id => String) -> Vec<PiEvent> { open_session(&mut engine.session).announce(form_id) }
    input(input => TimedInput) -> Update { open_session(&mut engine.session).input(input, &engine.pi) }
    view(view => View) -> PaintedFrame { open_session(&mut engine.session).view(&view, &engine.pi) }
    prompt(() => ()) -> PlainPrompt { open_session(&mut engine.session).prompt() }
    answer(answers => String) -> Option<String> { open_session(&mut engine.session).answer(&answers).err() }
    save(() => ()) -> Option<Value> { open_session(&mut engine.session).save(None).map(|record| serde_json::json!(record)) }
    close(closing => Closing) -> Closed { engine.session.take().expect("a form is loaded").close(closing) }
}

fn open_session(session: &mut Option<Session>) -> &mut Session {
    session.as_mut().expect("a form is loaded")
}

impl Engine {
    pub(crate) fn new(imports: &'static dyn Imports) -> Self {
        Self {
            pi: Pi::new(imports),
            settings: Settings::default(),
            settings_path: String::new(),
            lang: Lang::default(),
            session: None,
        }
    }

    fn configure(&mut self, environment: Environment) -> Config {
        let Environment { settings_path, settings, rpiv_locale, locale_flag, variables } = environment;
        let settings = settings.bytes().map_or_else(Settings::unreadable, |bytes| Settings::read(&bytes));
        let variable = |name: &str| variables.get(name).cloned().flatten();
        self.lang = settings.lang(locale_flag.as_deref(), &rpiv_locale.bytes().unwrap_or_default(), variable);
        let config = Config {
            notices: settings.notices(self.lang, &settings_path),
            bell: settings.bell,
            accessible: settings.accessible,
            overlay: settings.full_screen,
            has_extraction_model: settings.has_extraction_model(),
        };
        (self.settings, self.settings_path) = (settings, settings_path);
        config
    }
}
