//! `ask`, `wait`, `answer` and `inbox --json`: the inbox for programs.

use std::path::Path;
use std::time::{Duration, Instant};

use askform_contracts::internal::{Closing, Delivery, Entry, Pending, Session, Waiting};
use askform_contracts::{Rejection, Status, Tool};
use askform_form::Ending;
use serde_json::Value;

use super::form::answer_from;
use crate::args::Posting;
use crate::config::{Config, origin};
use crate::load;
use crate::output::{self, Exit, Format};
use crate::surface::route::{self, LOOK_EVERY, Route, answered};

pub(crate) fn ask(posting: &Posting) -> Exit {
    let (mut config, format) = (Config::load(None), posting.printing.output);
    let unsaved = Rejection::new("no_ui", &format!("the form cannot wait in {}.", config.inbox.home()));
    let (tool, request) = load::request(&posting.file, posting.contract);
    let origin = origin(&posting.agent, if posting.no_wait { Waiting::Deferred } else { Waiting::Blocking });
    let opened = request.and_then(|request| {
        route::post(&mut config, |config| Session::ask(&request, origin.clone(), None, config.environment()))
    });
    let (mut session, stand_in) = match opened {
        Ok(opened) => opened,
        Err(rejection) => return output::rejection(tool, &rejection, format, Exit::BadInput),
    };
    let warning = stand_in.as_ref().map(|(warning, _)| warning.as_str());
    let Some(entry) = session.entry().filter(|_| warning.is_none() || !posting.no_wait).cloned() else {
        return output::rejection(tool, &unsaved, format, Exit::Failure);
    };
    config.report_faults();
    let mut route = Route::new(&posting.surfaces.list);
    if posting.no_wait {
        route.announce(&entry, &config);
        return pending(&entry.id, format, Exit::Success);
    }
    let runtime = match tokio::runtime::Builder::new_current_thread().enable_all().build() {
        Ok(runtime) => runtime,
        Err(error) => return output::failure(&error),
    };
    let was_answered = runtime.block_on(async {
        tokio::select! {
            () = answered(Some(&entry)) => true,
            () = show(&mut route, &entry, warning, &config) => false,
        }
    });
    if !was_answered {
        return output::rejection(tool, &unsaved, format, Exit::Failure);
    }
    session.refresh();
    let exit = output::reply(&session.close(Closing::Ended(Ending::Aborted)).reply, format);
    config.sweep();
    exit
}

/// Returns only if the form can be neither shown nor left waiting.
async fn show(route: &mut Route, entry: &Entry, warning: Option<&str>, config: &Config) {
    route.advance_without_client(entry, warning, config).await;
    if !entry.has_ended() {
        if warning.is_some() {
            return;
        }
        route.announce(entry, config);
        let id = &entry.id;
        output::warn(&format_args!(
            "waiting. Answer with `askform inbox`, `askform web`, or `askform answer {id} --answers FILE`."
        ));
    }
    std::future::pending::<()>().await;
}

pub(crate) fn wait(id: &str, timeout: Option<Duration>, format: Format) -> Exit {
    let (config, started) = (Config::load(None), Instant::now());
    let entry = match find(id, &config, format) {
        Ok(entry) => entry,
        Err(exit) => return exit,
    };
    let mut has_warned = false;
    loop {
        match entry.ending() {
            Ok(Some(ending)) => {
                // An agent's session settles its own forms, once it has their answers.
                if ending.status == Status::Submitted && entry.cover.origin.session.is_none() {
                    entry.settle();
                }
                return output::reply(&entry.reply(ending), format);
            }
            Err(fault) if !fault.may_pass => return refuse("unreadable", &fault.to_string(), format, Exit::Failure),
            Err(fault) if !std::mem::replace(&mut has_warned, true) => output::warn(&fault),
            _ if timeout.is_some_and(|timeout| started.elapsed() >= timeout) => {
                return pending(id, format, Exit::Pending);
            }
            _ => std::thread::sleep(LOOK_EVERY),
        }
    }
}

pub(crate) fn answer(id: &str, answers: &Path, format: Format) -> Exit {
    let config = Config::load(None);
    let too_late =
        || refuse("too_late", "that form has ended already, so these answers were not used.", format, Exit::BadInput);
    let session = match find(id, &config, format) {
        Ok(entry) if entry.has_ended() => return too_late(),
        Ok(entry) => Session::attach(entry, config.lang),
        Err(exit) => return exit,
    };
    let mut session = match session {
        Ok(session) => session,
        Err(reason) => return refuse("unreadable", &reason, format, Exit::Failure),
    };
    match answer_from(answers, &session).map(|closing| session.close(closing)) {
        Ok(closed) if closed.was_elsewhere => too_late(),
        Ok(closed) => match closed.notice {
            Some(notice) => refuse("not_saved", &notice, format, Exit::Failure),
            None => output::reply(&closed.reply, format),
        },
        Err(rejection) => output::rejection(Tool::Rich, &rejection, format, Exit::BadInput),
    }
}

pub(crate) fn list() -> Exit {
    let config = Config::load(None);
    config.sweep();
    let listing = config.inbox.listing();
    for fault in &listing.faults {
        output::warn(fault);
    }
    output::result("", &Value::Array(listing.waiting.iter().map(Entry::outline).collect()), Format::Json)
}

pub(super) fn find(id: &str, config: &Config, format: Format) -> Result<Entry, Exit> {
    match config.inbox.entry(id) {
        Ok(Some(entry)) if entry.cover.origin.waiting != Waiting::Private => Ok(entry),
        Ok(_) => {
            Err(refuse("unknown_id", "no form has this id. `askform inbox --json` lists them.", format, Exit::BadInput))
        }
        Err(fault) => Err(refuse("unreadable", &fault.to_string(), format, Exit::Failure)),
    }
}

fn refuse(code: &'static str, message: &str, format: Format, exit: Exit) -> Exit {
    output::rejection(Tool::Rich, &Rejection::new(code, message), format, exit)
}

fn pending(id: &str, format: Format, exit: Exit) -> Exit {
    let Pending { text, details } = Pending::new(id, Delivery::WaitCommand);
    if output::result(&text, &details, format) == Exit::Success { exit } else { Exit::Failure }
}
