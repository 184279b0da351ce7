//! The ways in which a session begins.

use askform_form::{Lang, Sheet};

use super::inherit::{DRAFTS_SEARCHED, Inheritance, Source};
use super::journal::Journal;
use super::posting::Posting;
use super::stage::Stage;
use super::{Address, Session};
use crate::drafts::{self, Call, History, Request, Restored};
use crate::inbox::{Entry, Inbox, Origin, Waiting};
use crate::rejection::{MAX_WAITING, Rejection};
use crate::settings::Settings;
use crate::spec::DEMO;
use crate::tools::Tool;

/// What a host brings to every form.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub settings: &'a Settings,
    pub lang: Lang,
    pub inbox: &'a Inbox,
}

impl Session {
    /// A form that is stored nowhere, such as a menu.
    pub fn unsaved(sheet: Sheet, lang: Lang) -> Self {
        Self::new(sheet, lang, None)
    }

    /// A form that neither reads nor leaves a draft, for a program to answer.
    pub fn scripted(request: Request, lang: Lang) -> Result<Self, Rejection> {
        Ok(Self::new(request.sheet()?, lang, Some(request)))
    }

    /// The form that shows every feature. Like a scripted one, it has no draft.
    pub fn demo(Environment { settings, lang, inbox }: Environment<'_>) -> Result<Self, Rejection> {
        let request = Request::of_model(Call { tool: Tool::Rich, args: DEMO.into(), source: None });
        Ok(Self { inbox: Some(inbox.clone()), timeout_ms: settings.timeout_ms, ..Self::scripted(request, lang)? })
    }

    /// A new question, with any work that earlier drafts hold for it. It is posted at its first save.
    ///
    /// `journal` is the unfinished drafts in the host's own session, newest first, if it keeps this one there too.
    pub fn ask(
        request: &Request,
        origin: Origin,
        journal: Option<&[History]>,
        Environment { settings, lang, inbox }: Environment<'_>,
    ) -> Result<Self, Rejection> {
        if origin.waiting != Waiting::Private && inbox.waiting_for(&origin).len() >= MAX_WAITING {
            return Err(Rejection::too_many_forms());
        }
        let mut request = request.clone();
        let (mut sheet, _) = request.open(inbox.system(), &origin.cwd)?;
        let mut session = Self { inbox: Some(inbox.clone()), ..Self::new(sheet.clone(), lang, Some(request.clone())) };
        let journalled = journal.unwrap_or_default().iter().filter_map(|history| {
            // A draft that has lost its call can still be read with one that has the same key.
            let same = (history.key() == session.key).then_some(&request);
            Source::journalled(history, history.request().or(same)?, inbox)
        });
        // A model rewords its questions. A script that asks in other words asks something else.
        let is_reworded = |it: &Request| it.is_for_model() || origin.conversation.is_some();
        let follows = |source: &Source| {
            (is_reworded(&request) && is_reworded(&source.request))
                || drafts::key_of(source.request.call.tool, &source.sheet) == session.key
        };
        let sources = journalled.chain(Source::stored(inbox, &origin).take(DRAFTS_SEARCHED)).filter(follows);
        let key = (origin.waiting != Waiting::Deferred).then_some(&*session.key);
        let Inheritance { restored, forwards, claims } = Inheritance::take(&mut sheet, key, sources);
        if origin.waiting != Waiting::Deferred {
            session.journal = journal.map(|_| Journal::new(session.key.clone(), &sheet));
            session.timeout_ms = settings.timeout_ms;
        }
        // A private form is in the folder only for its draft, which a journal keeps as well.
        if origin.waiting != Waiting::Private || journal.is_none() {
            session.address = Some(Address { inbox: inbox.clone(), id: inbox.new_id(), origin });
        }
        (session.claims, session.forwards) = (claims, forwards);
        session.start_from(sheet, restored);
        Ok(session)
    }

    /// A draft from the host's session as the user left it, even if it was submitted.
    pub fn resume(history: &History, Environment { lang, inbox, .. }: Environment<'_>) -> Option<Self> {
        let source = Source::journalled(history, &history.request()?.clone().for_model(), inbox)?;
        let mut session = Self::new(source.sheet.clone(), lang, Some(source.request.clone()));
        history.key().clone_into(&mut session.key);
        session.inbox = Some(inbox.clone());
        session.journal = Some(Journal::new(session.key.clone(), &source.sheet));
        session.claims.extend(source.claim());
        session.start_from(source.sheet, source.restored);
        Some(session)
    }

    /// A form that waits in the inbox, with its draft as another surface left it.
    pub fn attach(entry: Entry, lang: Lang) -> Result<Self, String> {
        let request = entry.request().map_err(|fault| fault.to_string())?;
        let mut session = Self::scripted(request, lang).map_err(|rejection| rejection.message)?;
        if entry.is_orphan() {
            session.tell(lang.text("inbox.goneNotice").to_owned());
        }
        (session.asker, session.inbox) = (Some(entry.cover.asker()), Some(entry.inbox().clone()));
        (session.is_own, session.posting) = (false, Some(Posting::new(entry, session.sheet())));
        session.refresh();
        Ok(session)
    }

    /// The same, for a user who has come to look, and may go again without answering.
    pub fn visit(entry: Entry, viewer: Option<&Origin>, lang: Lang) -> Result<Self, String> {
        let is_viewers = entry.cover.origin.is_in_session_of(viewer);
        let mut session = Self { stays_waiting: true, ..Self::attach(entry, lang)? };
        if is_viewers {
            (session.asker, session.notice) = (None, None);
        }
        Ok(session)
    }

    /// The same, for the asker that left it there. One that belongs to an agent's session is not for the taking.
    pub fn collect(entry: Entry, lang: Lang) -> Result<Self, String> {
        if entry.cover.origin.session.is_some() || entry.cover.origin.waiting == Waiting::Private {
            return Err("that form belongs to another asker".into());
        }
        Ok(Self { is_own: true, asker: None, notice: None, ..Self::attach(entry, lang)? })
    }

    /// Goes on where a session that was lost had got to, from the log that the host kept of it.
    pub fn recover(&mut self, log: &History, entry: Option<Entry>) {
        if let Some(entry) = entry {
            (self.address, self.posting) = (None, Some(Posting::new(entry, self.sheet())));
            self.refresh();
        }
        let mut sheet = self.sheet().blank();
        let restored = log.restore(&mut sheet);
        self.timeout_ms = None;
        self.start_from(sheet, restored);
    }

    /// For a pane that closes with its form.
    pub fn linger_when_over(&mut self) {
        self.lingers = true;
    }

    /// Has a form that is only shown here close by itself if nobody touches it.
    pub fn time_out_after(&mut self, timeout_ms: Option<u64>) {
        self.timeout_ms = timeout_ms;
    }

    fn new(sheet: Sheet, lang: Lang, request: Option<Request>) -> Self {
        Self {
            key: request.as_ref().map(|request| drafts::key_of(request.call.tool, &sheet)).unwrap_or_default(),
            stage: Stage::Bare(Box::new(sheet), None),
            lang,
            request,
            inbox: None,
            journal: None,
            address: None,
            posting: None,
            is_own: true,
            is_shared: false,
            stays_waiting: false,
            asker: None,
            claims: Vec::new(),
            forwards: Vec::new(),
            save_at: None,
            timeout_ms: None,
            deadline: None,
            over_at: None,
            lingers: false,
            notice: None,
            warning: None,
        }
    }

    fn start_from(&mut self, sheet: Sheet, restored: Restored) {
        self.stage = Stage::Bare(Box::new(sheet), restored.place);
        if restored.is_damaged {
            self.tell(self.lang.text("status.damaged").to_owned());
        }
    }
}
