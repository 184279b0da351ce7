//! `askform FILE` and `askform demo`: a form on this terminal, or answered from a file.

use std::path::Path;

use askform_session::{Asker, Session, Waiting};
use askform_tools::{Code, Rejection, Tool};

use crate::args::Asking;
use crate::config::{Config, origin};
use crate::load;
use crate::output::{self, Exit};
use crate::surface::tty;
use crate::terminal::Terminal;

pub(crate) fn run(file: &Path, contract: Option<Tool>, asking: &Asking) -> Exit {
    let (tool, read) = if load::is_stdin(file) && asking.answers.as_deref().is_some_and(load::is_stdin) {
        let message = "the form and --answers cannot both come from stdin. Name a file for one of them.";
        (contract.unwrap_or(Tool::Rich), Err(Rejection::new(Code::InvalidArguments, message)))
    } else {
        load::form(file, contract)
    };
    let asked = read.map(|(asked, _)| asked).map_err(|mut rejection| {
        if file.to_str().is_some_and(|name| name.chars().all(char::is_alphabetic)) && !file.exists() {
            rejection.message += ". It is no command either: `askform --help` lists them.";
        }
        rejection
    });
    finish(tool, asking, |config| match asking.answers {
        Some(_) => Ok(Asker::unsaved(asked?, config.lang)),
        None => Asker::ask(asked?, origin("askform", Waiting::Private), None, config.environment()),
    })
}

pub(crate) fn demo(asking: &Asking) -> Exit {
    finish(Tool::Rich, asking, |config| Asker::demo(config.environment()))
}

fn finish(tool: Tool, asking: &Asking, open: impl FnOnce(&Config) -> Result<Asker, Rejection>) -> Exit {
    let reject = |rejection: Rejection, exit| output::rejection(tool, &rejection, asking.printing.output, exit);
    let mut config = Config::load(asking.locale.as_deref());
    config.settings.accessible |= asking.accessible;
    let mut asker = match open(&config) {
        Ok(asker) => asker,
        Err(rejection) => return reject(rejection, Exit::BadInput),
    };
    if let Some(file) = &asking.answers {
        return match load::json(file).and_then(|answers| asker.form().answer(&answers)) {
            Ok(closing) => output::closed(&asker.close(closing), asking.printing.output),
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
            return reject(Rejection::new(Code::NoUi, &message), Exit::Failure);
        }
    };
    config.report_errors();
    let closed = tty::present(&mut terminal, &mut asker, None, &config);
    closed.notice.iter().for_each(|notice| output::warn(notice));
    let exit = output::closed(&closed, asking.printing.output);
    config.sweep();
    exit
}
