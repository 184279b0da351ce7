//! `ask`, `wait`, `answer`, `show` and `inbox --json`: the inbox for programs.

use std::path::Path;
use std::time::Duration;

use askform_session::{
    AskedForm, ClosedBy, Closing, Entry, Inbox, Listing, Origin, Session, StoreError, Viewer, Waiting,
};
use askform_tools::{Code, Delivery, Rejection, Reply, Tool};
use serde_json::Value;

use crate::args::{AskOptions, Sending};
use crate::config::{Config, origin};
use crate::load;
use crate::output::{self, Exit, Format};
use crate::surface::route::{self, Route, answered};

pub(crate) fn ask(options: &AskOptions) -> Exit {
    let (format, (tool, read)) = (options.printing.output, load::form(&options.file, options.contract));
    match read {
        Ok((asked, _)) => send(
            &asked,
            origin(&options.sending.agent, Waiting::Blocking),
            &options.sending,
            format,
            Config::load(None),
        ),
        Err(rejection) => output::rejection(tool, &rejection, format, Exit::BadInput),
    }
}

/// Puts a form in the inbox, and prints its result.
pub(super) fn send(
    asked: &AskedForm,
    mut origin: Origin,
    options: &Sending,
    format: Format,
    mut config: Config,
) -> Exit {
    let (tool, unsaved) =
        (asked.tool, Rejection::new(Code::NoUi, &format!("the form cannot wait in {}.", config.inbox.home())));
    origin.waiting = if options.no_wait { Waiting::Deferred } else { Waiting::Blocking };
    let opened = route::post(asked, &origin, &mut config);
    let (mut asker, spare) = match opened {
        Ok(opened) => opened,
        Err(rejection) => return output::rejection(tool, &rejection, format, Exit::BadInput),
    };
    let warning = spare.as_ref().map(|spare| spare.warning.as_str());
    let Some(entry) = asker.form().entry().filter(|_| warning.is_none() || !options.no_wait).cloned() else {
        return output::rejection(tool, &unsaved, format, Exit::Failure);
    };
    config.report_errors();
    let mut route = Route::new(&options.surfaces.list);
    if options.no_wait {
        route.announce(&entry, &config);
        let pending = Reply::pending(&entry.id, Delivery::WaitCommand);
        if format == Format::Values {
            output::warn(&pending.text);
            return Exit::Success.of_form(&origin, &pending);
        }
        return output::result(&pending.text, &pending.details, format).of_form(&origin, &pending);
    }
    let runtime = match runtime() {
        Ok(runtime) => runtime,
        Err(error) => return output::failure(&error),
    };
    let was_answered = runtime.block_on(async {
        tokio::select! {
            () = answered(Some(&entry)) => true,
            () = present(&mut route, &entry, warning, &config) => false,
        }
    });
    if !was_answered {
        return output::rejection(tool, &unsaved, format, Exit::Failure);
    }
    let closed = asker.close(Closing::Elsewhere);
    let exit = output::closed(&closed, format).of_form(&origin, &closed.reply);
    config.sweep();
    exit
}

/// Returns only if the form can be neither shown nor left waiting.
async fn present(route: &mut Route, entry: &Entry, warning: Option<&str>, config: &Config) {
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
    let entry = match find(id, &Config::load(None), format) {
        Ok(entry) => entry.or_replacement(),
        Err(exit) => return exit,
    };
    if let (Err(error), false) = (entry.ending(), entry.has_ended()) {
        output::warn(&error);
    }
    if let Some(later) = entry.corrected_by() {
        output::warn(&format_args!(
            "the user has corrected these answers since. `askform wait {later}` prints the new ones."
        ));
    }
    let waiting = async { tokio::time::timeout(timeout.unwrap_or(Duration::MAX), answered(Some(&entry))).await };
    if let Err(error) = runtime().map(|runtime| runtime.block_on(waiting)) {
        return output::failure(&error);
    }
    match entry.ending() {
        Ok(Some(ending)) => {
            let collect = || {
                if entry.is_collected_by_printing() {
                    entry.collect();
                }
            };
            match (format == Format::Values).then(|| entry.asked()).transpose() {
                Ok(asked) => {
                    let answers = asked.map(|asked| entry.answers(ending, asked.sheet(), true));
                    let reply = entry.reply(ending);
                    output::reply(&reply, answers.as_ref(), format, collect).of_form(&entry.info.origin, &reply)
                }
                Err(error) => refuse(Code::Unreadable, &error.to_string(), format, Exit::Failure),
            }
        }
        Err(error) if entry.has_ended() => refuse(Code::Unreadable, &error.to_string(), format, Exit::Failure),
        Ok(None) | Err(_) => output::reply(&Reply::pending(id, Delivery::WaitCommand), None, format, || {}),
    }
}

fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

pub(crate) fn answer(id: &str, answers: &Path, format: Format) -> Exit {
    let config = Config::load(None);
    let too_late = || {
        refuse(Code::TooLate, "that form has ended already, so these answers were not used.", format, Exit::BadInput)
    };
    let viewer = match find(id, &config, format) {
        Ok(entry) if entry.has_ended() => return too_late(),
        Ok(entry) => Viewer::open(entry, config.lang, None),
        Err(exit) => return exit,
    };
    let mut viewer = match viewer {
        Ok(viewer) => viewer,
        Err(error) => return refuse(Code::Unreadable, &error.to_string(), format, Exit::Failure),
    };
    match load::json(answers).and_then(|answers| viewer.form().answer(&answers)).map(|closing| viewer.send(closing)) {
        Ok(Ok(closed)) if closed.by == ClosedBy::AnotherSurface => too_late(),
        Ok(Ok(closed)) => {
            if let Some(notice) = &closed.notice {
                output::warn(notice);
            }
            output::closed(&closed, format)
        }
        Ok(Err(error)) => refuse(Code::NotSaved, &format!("Not sent: {error}"), format, Exit::Failure),
        Err(rejection) => output::rejection(Tool::Rich, &rejection, format, Exit::BadInput),
    }
}

pub(crate) fn show(id: &str) -> Exit {
    match find(id, &Config::load(None), Format::Json).map(|entry| entry.report()) {
        Ok(Ok(report)) => output::result("", &report, Format::Json),
        Ok(Err(error)) => refuse(Code::Unreadable, &error.to_string(), Format::Json, Exit::Failure),
        Err(exit) => exit,
    }
}

pub(crate) fn list(with_ended: bool) -> Exit {
    let config = Config::load(None);
    config.sweep();
    match if with_ended { all_outlines(&config.inbox) } else { waiting_outlines(&config.inbox) } {
        Ok(outlines) => output::result("", &outlines, Format::Json),
        Err(error) => output::failure(&format_args!("the forms cannot be listed: {error}")),
    }
}

fn waiting_outlines(inbox: &Inbox) -> Result<Value, StoreError> {
    let Listing { mut waiting, errors, .. } = inbox.listing()?;
    for error in &errors {
        output::warn(error);
    }
    waiting.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(waiting.iter().map(Entry::outline).collect())
}

fn all_outlines(inbox: &Inbox) -> Result<Value, StoreError> {
    let outline = |entry: Result<Entry, StoreError>| {
        let entry = entry.inspect_err(|error| output::warn(error)).ok()?;
        let is_readable = entry.ending().inspect_err(|error| output::warn(error)).is_ok();
        (is_readable || !entry.has_ended()).then(|| entry.outline())
    };
    Ok(inbox.all()?.filter_map(outline).collect())
}

pub(super) fn find(id: &str, config: &Config, format: Format) -> Result<Entry, Exit> {
    match config.inbox.entry(id) {
        Ok(Some(entry)) if entry.info.origin.waiting != Waiting::Private => Ok(entry),
        Ok(_) => Err(refuse(
            Code::UnknownId,
            "no form has this id. `askform inbox --json` lists them.",
            format,
            Exit::BadInput,
        )),
        Err(error) => Err(refuse(Code::Unreadable, &error.to_string(), format, Exit::Failure)),
    }
}

fn refuse(code: Code, message: &str, format: Format, exit: Exit) -> Exit {
    output::rejection(Tool::Rich, &Rejection::new(code, message), format, exit)
}
