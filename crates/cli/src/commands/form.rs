//! `askform FILE` and `askform demo`: a form on this terminal, or answered from a file.

use std::path::Path;

use askform_contracts::internal::{Closing, Session, Waiting};
use askform_contracts::{Rejection, Tool};

use crate::args::Asking;
use crate::config::{Config, origin};
use crate::load;
use crate::output::{self, Exit};
use crate::surface::tty::{self, Shown};
use crate::system::Unix;
use crate::terminal::Terminal;

pub(crate) fn run(file: &Path, contract: Option<Tool>, asking: &Asking) -> Exit {
    let (tool, request) = if load::is_stdin(file) && asking.answers.as_deref().is_some_and(load::is_stdin) {
        let message = "the form and --answers cannot both come from stdin. Name a file for one of them.";
        (contract.unwrap_or(Tool::Rich), Err(Rejection::new("invalid_arguments", message)))
    } else {
        load::request(file, contract)
    };
    let request = request.map_err(|mut rejection| {
        if file.to_str().is_some_and(|name| name.chars().all(char::is_alphabetic)) && !file.exists() {
            rejection.message += ". It is no command either: `askform --help` lists them.";
        }
        rejection
    });
    finish(tool, asking, |config| match asking.answers {
        Some(_) => {
            let mut request = request?;
            request.open(&Unix, ".")?;
            Session::scripted(request, config.lang)
        }
        None => Session::ask(&request?, origin("askform", Waiting::Private), None, config.environment()),
    })
}

pub(crate) fn demo(asking: &Asking) -> Exit {
    finish(Tool::Rich, asking, |config| Session::demo(config.environment()))
}

pub(crate) fn answer_from(file: &Path, session: &Session) -> Result<Closing, Rejection> {
    session.answer(&load::json(file)?).map_err(|message| Rejection::new("invalid_answers", &message))
}

fn finish(tool: Tool, asking: &Asking, open: impl FnOnce(&Config) -> Result<Session, Rejection>) -> Exit {
    let reject = |rejection: Rejection, exit| output::rejection(tool, &rejection, asking.printing.output, exit);
    let mut config = Config::load(asking.locale.as_deref());
    config.settings.accessible |= asking.accessible;
    let mut session = match open(&config) {
        Ok(session) => session,
        Err(rejection) => return reject(rejection, Exit::BadInput),
    };
    if let Some(file) = &asking.answers {
        return match answer_from(file, &session) {
            Ok(closing) => output::reply(&session.close(closing).reply, asking.printing.output),
            Err(rejection) => reject(rejection, Exit::BadInput),
        };
    }
    let mut terminal = match Terminal::open() {
        Ok(terminal) => terminal,
        Err(error) => {
            let message = format!(
                "no terminal to show the form on ({error}), so the user saw nothing. Run it in a terminal, or pass \
                 --answers FILE."
            );
            return reject(Rejection::new(Rejection::no_ui().code, &message), Exit::Failure);
        }
    };
    config.report_faults();
    let closed = match tty::present(&mut terminal, &mut session, None, &config) {
        Shown::Ended(closed) => *closed,
        Shown::Left(closing) => session.close(closing),
    };
    closed.notice.iter().for_each(|notice| output::warn(notice));
    let exit = output::reply(&closed.reply, asking.printing.output);
    config.sweep();
    exit
}
