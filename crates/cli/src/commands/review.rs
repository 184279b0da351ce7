//! `askform review`: on this terminal if there is one, and otherwise through the inbox.

use std::io::{IsTerminal, stdin};

use askform_core::decode_document;
use askform_session::review::{MAX_INPUT_BYTES, Review, Target};
use askform_session::{Asker, Waiting};
use askform_tools::{Code, Rejection, Tool};

use crate::args::ReviewOptions;
use crate::config::{Config, origin};
use crate::load;
use crate::output::{self, Exit};
use crate::surface::tty;
use crate::terminal::Terminal;

pub(crate) fn run(options: &ReviewOptions) -> Exit {
    let (mut config, mut origin) =
        (Config::load(options.locale.as_deref()), origin(&options.sending.agent, Waiting::Private));
    config.settings.accessible |= options.accessible;
    let reject = |rejection: Rejection| output::rejection(Tool::Rich, &rejection, options.output, Exit::BadInput);
    let Review { asked, folder } = match read(options, &origin.cwd, &config) {
        Ok(review) => review,
        Err(error) => return reject(Rejection::new(Code::InvalidArguments, &format!("{error}."))),
    };
    (origin.cwd, origin.is_review) = (folder, true);
    let Some(mut terminal) = (!options.sending.no_wait).then(Terminal::open).and_then(Result::ok) else {
        return super::script::send(&asked, origin, &options.sending, options.output, config);
    };
    let mut asker = match Asker::ask(asked, origin.clone(), None, config.environment()) {
        Ok(asker) => asker,
        Err(rejection) => return reject(rejection),
    };
    config.report_errors();
    let closed = tty::present(&mut terminal, &mut asker, None, &config);
    closed.notice.iter().for_each(|notice| output::warn(notice));
    let exit = output::closed(&closed, options.output).of_form(&origin, &closed.reply);
    config.sweep();
    exit
}

fn read(options: &ReviewOptions, folder: &str, config: &Config) -> Result<Review, Box<dyn std::error::Error>> {
    let text;
    let target = match options.target.as_deref() {
        None if options.staged => Target::Staged,
        None => Target::Uncommitted,
        Some(load::STDIN) if stdin().is_terminal() => return Err("pipe in what is to be reviewed, or name it".into()),
        Some(load::STDIN) => {
            let bytes = load::read_up_to(stdin(), MAX_INPUT_BYTES)?;
            if bytes.len() > MAX_INPUT_BYTES {
                return Err("stdin: it is larger than 32 MB. Name the revision instead, or review it in parts".into());
            }
            text = decode_document(&bytes)
                .map_err(|error| format!("stdin: it is binary, or in another encoding ({error})"))?;
            Target::Text { text: &text, name: "stdin" }
        }
        Some(name) => Target::Named(name),
    };
    Ok(Review::of(&target, folder, false, &config.inbox, config.lang)?)
}
