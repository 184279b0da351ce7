//! The operations that the extension can call.

use std::collections::BTreeMap;
use std::fmt::Display;

use askform_core::Label;
use askform_node::Bytes;
use askform_session::settings::{self, Settings};
use askform_session::{DRAFTS_SEARCHED, History, Mail, Notification, Origin, Viewer};
use askform_tools::{Call, Spec, Tool};
use askform_tui::transcript;
use serde_json::Value;

use crate::activation;
use crate::engine::Engine;
use crate::extraction::{self, ExtractionStep, ModelMessage};
use crate::form::PiForm;
use crate::reminder::{StoredResult, reminder};
use crate::turn::{Turn, TurnRequest};
use crate::wire::{
    CallEntry, Closed, Colors, Config, Deferral, Deferred, Drafts, Environment, Exit, Extraction, MailRequest, Message,
    Opened, Opening, PaintedFrame, Parenthood, PiEvent, PlainPrompt, Presenter, ResultEntry, Saved, SettingsEdit,
    TimedInput, ToolRequest, Update, View,
};

macro_rules! operations {
    ($engine:ident; $($name:ident($argument:pat => $input:ty) -> $output:ty $body:block)*) => {
        impl Engine {
            /// A request that cannot be read is a fault in the extension, so it traps.
            pub(crate) fn dispatch(&mut self, request: &str) -> String {
                let $engine = self;
                let (name, json) = request.split_once('\n').expect("a request starts with its operation");
                match name {
                    $(stringify!($name) => apart(|| {
                        let $argument: $input = serde_json::from_str(json).expect("the argument has the operation's type");
                        let output: $output = $body;
                        serde_json::to_string(&output).expect("results are plain data")
                    }),)*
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

/// V8 compiles a function when it is first called. Inlined into one, every operation would cost Pi's start.
#[inline(never)]
fn apart(operation: impl FnOnce() -> String) -> String {
    operation()
}

operations! { engine;
    configure(environment => Environment) -> Config { engine.configure(environment) }
    colors((colors, has_links) => (Colors, bool)) -> () {
        (engine.pi.colors, engine.pi.has_links) = (colors, has_links);
        engine.forms.values_mut().for_each(PiForm::restyle);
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
        activation::wanted(&request.defaults, &engine.settings, request.requested.as_deref(), request.has_ui, &request.named)
    }
    named(text => String) -> Vec<Tool> { activation::named_in(&text) }
    conforms(call => Call) -> bool { call.needs_no_repair() }

    call(CallEntry { tool, args, width } => CallEntry) -> Vec<String> {
        engine.pi.paint(&[transcript::call(&engine.pi, engine.lang, Call::new(tool, args).preview().ok().as_ref(), width)])
    }
    result(entry => ResultEntry) -> Vec<String> { engine.result_lines(&entry) }

    source(messages => Vec<ModelMessage>) -> Option<String> { extraction::source(&messages).map(str::to_owned) }
    extract(Extraction { source, session_model, attempts } => Extraction) -> ExtractionStep {
        extraction::next(&source, &engine.settings, session_model.as_deref(), &attempts, engine.lang)
    }
    extractLocally(source => String) -> ExtractionStep { extraction::without_model(&source, &[], engine.lang) }
    hint((reply, key) => (ModelMessage, String)) -> Option<String> { extraction::hint(&reply, &engine.settings, (engine.lang, &key)) }
    reminder((results, origin) => (Vec<StoredResult>, Origin)) -> Option<String> { reminder(&results, &engine.inbox, &origin) }
    drafts(outlines => Vec<Value>) -> Drafts {
        let drafts = History::all(&outlines);
        let unfinished: Vec<String> = drafts.iter().filter(|draft| draft.is_unfinished()).map(|draft| draft.key().into()).collect();
        let searched = drafts.iter().filter(|draft| draft.can_go_on()).take(DRAFTS_SEARCHED).map(|draft| draft.key().into()).collect();
        let to_resume = History::to_resume(&drafts);
        let submitted = to_resume.filter(|draft| draft.was_submitted()).and_then(History::entry).map(str::to_owned);
        Drafts { to_resume: to_resume.map(|draft| draft.key().into()), submitted, unfinished, searched }
    }
    turn(request => TurnRequest) -> Turn { request.decide() }
    rehearse(is_long => bool) -> () { crate::rehearsal::requests(is_long).for_each(|request| drop(engine.dispatch(&request))); }
    sweep(() => ()) -> () { engine.inbox.sweep_now_and_then(engine.settings.keep_days); }

    defer(deferral => Deferral) -> Option<Deferred> { engine.defer(deferral) }
    hasForms(origin => Origin) -> bool { engine.inbox.entries_of(&origin).next().is_some() }
    folderOfAsker(origin => Origin) -> Option<String> { engine.inbox.folder_of_asker(&origin) }
    reopen(id => String) -> Option<String> { engine.inbox.entry(&id).ok().flatten().and_then(|sent| Some(Viewer::reopen(&sent, engine.lang).ok()?.id)) }
    adoptForms((origin, ids) => (Origin, Vec<String>)) -> () { engine.inbox.adopt_forms(&origin, &ids); }
    mail(MailRequest { origin, receipts, key } => MailRequest) -> Mail { engine.inbox.mail(&origin, &receipts, (engine.lang, &key)) }
    decline(id => String) -> Option<String> { engine.inbox.entry(&id).ok().flatten().and_then(|entry| Viewer::decline(entry, engine.lang)) }
    adopt(() => ()) -> Option<Parenthood> { engine.inbox.open_host(false).ok().map(|folder| Parenthood { name: engine.inbox.own_name(), folder }) }
    disown(() => ()) -> () { engine.inbox.close_host(); }
    children(() => ()) -> Vec<String> { engine.inbox.entries_of_children().into_iter().map(|entry| entry.id).collect() }
    hosts(name => String) -> bool { engine.inbox.has_host(&name) }
    attended(origin => Origin) -> bool { engine.inbox.is_attended(&origin) }

    open(opening => Opening) -> Opened { engine.open(opening) }
    show((form, presenter) => (u32, Presenter)) -> Update { open(&mut engine.forms, form).show(presenter, &engine.settings) }
    announce((form, id) => (u32, String)) -> Vec<PiEvent> { open(&mut engine.forms, form).announce(id) }
    input(input => TimedInput) -> Update { open(&mut engine.forms, input.form).input(input, &engine.pi) }
    notification(form => u32) -> Option<Notification> { engine.forms.get(&form).and_then(PiForm::entry).and_then(|entry| engine.notification(entry)) }
    view(view => View) -> PaintedFrame { open(&mut engine.forms, view.form).view(&view, &engine.pi) }
    prepare(form => u32) -> bool { open(&mut engine.forms, form).prepare(&engine.pi) }
    prompt((form, now) => (u32, u32)) -> PlainPrompt { open(&mut engine.forms, form).prompt(now.into()) }
    saved((form, Bytes(bytes), path) => (u32, Bytes, String)) -> Option<String> { open(&mut engine.forms, form).take_saved(&bytes, &path) }
    answer((form, answers) => (u32, String)) -> Option<String> { open(&mut engine.forms, form).answer(&answers).err().map(|error| error.to_string()) }
    close((form, exit) => (u32, Exit)) -> Closed { engine.forms.remove(&form).expect("the form is open").close(exit) }
}

fn open(forms: &mut BTreeMap<u32, PiForm>, form: u32) -> &mut PiForm {
    forms.get_mut(&form).expect("the form is open")
}
