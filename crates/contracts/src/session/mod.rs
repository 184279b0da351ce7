//! A form's life, the same in every host: open, edit, snapshot, save, close. Any number may be open at once.
//!
//! `now` is always in milliseconds, on any clock that does not go back.

mod closing;
mod images;
mod inherit;
mod journal;
mod opening;
mod pending;
mod posting;
mod presenting;
mod saving;
mod secrets;
mod stage;
mod turn;

use askform_form::internal::{Edit, Refusal};
use askform_form::{Lang, Place, Sheet};

pub use self::closing::{Closed, Closing};
use self::inherit::Claim;
pub use self::inherit::DRAFTS_SEARCHED;
use self::journal::Journal;
pub use self::opening::Environment;
pub use self::pending::{Delivery, Pending};
use self::posting::Posting;
pub use self::presenting::PlainPrompt;
use self::stage::Stage;
pub use self::turn::{Turn, TurnRequest};
use crate::drafts::{Record, Request};
use crate::inbox::{Entry, Inbox, Origin};
use crate::tools::{Tool, title};

/// After this long, a call that asks the same is a new question.
const RETRY_MS: u64 = 10 * 60_000;

pub struct Session {
    stage: Stage,
    lang: Lang,
    /// `None` for a form of askform's own, which has no draft.
    request: Option<Request>,
    key: String,
    /// Where its secrets can be put.
    inbox: Option<Inbox>,
    journal: Option<Journal>,
    /// Where it is to be posted, until it has been.
    address: Option<Address>,
    posting: Option<Posting>,
    /// Whether this process asked it, and is not only showing it.
    is_own: bool,
    /// The user has opened it in a browser.
    is_shared: bool,
    /// Cancelling it here leaves it waiting.
    stays_waiting: bool,
    /// Who asks, where the user cannot tell from where it is shown.
    asker: Option<String>,
    claims: Vec<Claim>,
    /// For the drafts in the host's session that it took work from, once that work is safe.
    forwards: Vec<Record>,
    save_at: Option<u64>,
    /// Until somebody is known to be there.
    timeout_ms: Option<u64>,
    /// When a dialogue times out. A screen counts down by itself.
    deadline: Option<u64>,
    /// When it was seen to have ended somewhere else. It then stays only until the user stops typing.
    over_at: Option<u64>,
    /// It stays for a moment even then, because nothing else would tell the user why it has gone.
    lingers: bool,
    notice: Option<String>,
    warning: Option<String>,
}

struct Address {
    inbox: Inbox,
    id: String,
    origin: Origin,
}

impl Session {
    pub fn sheet(&self) -> &Sheet {
        self.stage.sheet()
    }

    pub fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        self.stage.edit(edit)
    }

    /// The sheet and the user's place in it, for a surface or a log to take a copy of.
    pub fn snapshot(&self) -> (&Sheet, Place) {
        (self.sheet(), self.stage.place().unwrap_or(Place::at(0)))
    }

    pub fn tool(&self) -> Tool {
        self.request.as_ref().map_or(Tool::Rich, |request| request.call.tool)
    }

    /// Whether a later call is a retry of the one that asked this, and so may have its answer. That call's files have
    /// been read. `idle_ms` is how long ago this one's asker last waited for it.
    pub fn is_retried_by(&self, request: &Request, origin: &Origin, idle_ms: u64) -> bool {
        let Some((own, entry)) = self.request.as_ref().zip(self.entry()) else { return false };
        let asker = |origin: &Origin| (origin.conversation.clone(), origin.cwd.clone());
        let is_fresh = || match entry.ending() {
            Ok(Some(ended)) => idle_ms.max(entry.inbox().now().saturating_sub(ended.ended_at)) < RETRY_MS,
            Ok(None) => true,
            Err(_) => false,
        };
        own.is_same_as(request) && asker(&entry.cover.origin) == asker(origin) && is_fresh()
    }

    /// For a page, which serves several windows and brings the secrets of each with its request.
    pub fn set_secrets(&mut self, secrets: Vec<(usize, String)>) {
        if let Stage::Bare(sheet, _) = &mut self.stage {
            sheet.set_secrets(secrets);
        }
    }

    pub fn title(&self) -> String {
        title(self.sheet().form())
    }

    /// Its id in the inbox, which it has even before it is posted.
    pub fn id(&self) -> Option<&str> {
        self.entry().map(|entry| &*entry.id).or(self.address.as_ref().map(|address| &*address.id))
    }

    pub fn entry(&self) -> Option<&Entry> {
        self.posting.as_ref().map(|posting| &posting.entry)
    }

    /// Why its draft is not being saved, while that is so.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Tells the user something until their next key, now or when the form is shown.
    pub fn tell(&mut self, notice: String) {
        self.notice = self.stage.tell(notice);
    }
}
