//! Tells a mod or a plugin what waits for its conversation, and shows a form on the terminal that it hands over.

use std::io::{Write, stdout};

use askform_session::{ClosedBy, Session, Viewer, Waiting};
use serde_json::{Value, json};

use super::asking::interruption;
use super::conversation::Conversation;
use crate::config::Config;
use crate::output::{self, Exit};
use crate::surface::tty;
use crate::terminal::Terminal;
use crate::watch;

const COMMAND: &str = "/askform";

/// Prints a line whenever that changes, until the agent ends it.
pub(super) fn listen(conversation: &Conversation, shows_forms: bool) -> Option<()> {
    let (id, inbox) = (conversation.origin.conversation.as_ref()?, &conversation.config.inbox);
    let mut last = Value::Null;
    let is_unheard = || {
        let state = state(conversation);
        std::mem::replace(&mut last, state) != last && writeln!(stdout(), "{last}").is_err()
    };
    // It says so again if the state folder is deleted.
    let stay = || {
        if inbox.listener_of(id).is_none() && inbox.listen_to(id, shows_forms).is_ok() {
            watch::folder(inbox.home());
        }
    };
    inbox.listen_to(id, shows_forms).inspect_err(|error| output::warn(error)).ok()?;
    tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?.block_on(async {
        tokio::select! {
            () = watch::until(inbox.home(), is_unheard, stay) => {}
            () = interruption().ok()? => {}
        }
        Some(())
    })
}

/// The form that the agent is blocked on, a line about what waits, and the form whose ending is due as a message.
fn state(conversation: &Conversation) -> Value {
    let (waiting, Config { lang, inbox, .. }) = (conversation.waiting(), &conversation.config);
    let line = match &waiting[..] {
        [] => None,
        [entry] if entry.info.origin.is_offer => Some(lang.fill("agent.offer", &[("command", &COMMAND)])),
        [entry] => Some(lang.fill("inbox.markOne", &[("title", &entry.short_title()), ("key", &COMMAND)])),
        _ => Some(lang.fill("inbox.markMany", &[("n", &waiting.len()), ("key", &COMMAND)])),
    };
    let address = waiting.first().and_then(|entry| inbox.page_address(&entry.id));
    let line = line.map(|line| [line].into_iter().chain(address).collect::<Vec<_>>().join(" · "));
    let blocking = waiting.iter().filter(|entry| entry.info.origin.waiting == Waiting::Blocking);
    let blocking: Vec<&str> = blocking.map(|entry| &*entry.id).collect();
    json!({ "blocking": blocking, "line": line, "due": conversation.due().map(|entry| entry.id) })
}

/// `askform open ID`. Going back cancels a form that the agent is blocked on or a review, and leaves any other waiting.
pub(crate) fn open(id: &str) -> Exit {
    let mut config = Config::load(None);
    config.settings.full_screen = true;
    let Ok(Some(entry)) = config.inbox.entry(id) else { return Exit::BadInput };
    if entry.has_ended() {
        return Exit::Success;
    }
    let viewer = match &entry.info.origin {
        origin if origin.waiting == Waiting::Blocking => Viewer::open(entry, config.lang, config.settings.timeout_ms),
        origin if origin.is_review => Viewer::open(entry, config.lang, None),
        _ => Viewer::browse(entry, None, config.lang),
    };
    let (Ok(mut viewer), Ok(mut terminal)) = (viewer, Terminal::open()) else { return Exit::Failure };
    viewer.form_mut().lingers = true;
    let closed = tty::present(&mut terminal, &mut viewer, None, &config);
    if let Some(notice) = closed.notice.filter(|_| closed.by != ClosedBy::AnotherSurface) {
        tty::leave_time_to_read(&mut terminal, &notice);
    }
    Exit::Success
}
