//! What one instance keeps between operations: the settings, and the forms that are open.

use std::collections::BTreeMap;
use std::sync::Arc;

use askform_contracts::drafts::{History, Request};
use askform_contracts::internal::{self, Delivery, Entry, Inbox, Notification, Pending, Session, Waiting};
use askform_contracts::settings::Settings;
use askform_contracts::{Rejection, Tool};
use askform_form::{Lang, Sheet};
use askform_node::{Imports, Node};

use crate::form::{OpenForm, OwnMenu};
use crate::host::Pi;
use crate::wire::{Config, Deferral, Deferred, Environment, Opened, Opening, Subject};

pub(crate) struct Engine {
    pub pi: Pi,
    pub settings: Settings,
    pub settings_path: String,
    pub lang: Lang,
    variables: BTreeMap<String, Option<String>>,
    pub inbox: Inbox,
    pub forms: BTreeMap<u32, OpenForm>,
}

impl Engine {
    pub(crate) fn new(imports: &'static dyn Imports) -> Self {
        Self {
            pi: Pi::new(imports),
            settings: Settings::default(),
            settings_path: String::new(),
            lang: Lang::default(),
            variables: BTreeMap::new(),
            inbox: Inbox::new(Arc::new(Node(imports)), ""),
            forms: BTreeMap::new(),
        }
    }

    pub(crate) fn configure(&mut self, environment: Environment) -> Config {
        let Environment { settings_path, settings, rpiv_locale, locale_flag, variables } = environment;
        let settings = settings.bytes().map_or_else(Settings::unreadable, |bytes| Settings::read(&bytes));
        let variable = |name: &str| variables.get(name).cloned().flatten();
        self.lang = settings.lang(locale_flag.as_deref(), &rpiv_locale.bytes().unwrap_or_default(), variable);
        self.inbox = self.inbox.at(&Inbox::locate(variable, &self.inbox.system().user_home()));
        let config = Config {
            notices: settings.notices(self.lang, &settings_path),
            bell: settings.bell,
            accessible: settings.accessible,
            full_screen: settings.full_screen,
            has_extraction_model: settings.has_extraction_model(),
            home: self.inbox.home().to_owned(),
            locale: self.lang.code(),
        };
        (self.settings, self.settings_path, self.variables) = (settings, settings_path, variables);
        config
    }

    pub(crate) fn open(&mut self, Opening { form, subject, drafts, mirror, entry }: Opening) -> Opened {
        let (mut session, menu) = match self.session(subject, &History::all(&drafts)) {
            Ok(opened) => opened,
            Err(refused) => return *refused,
        };
        if !mirror.is_empty() {
            session.recover(&History::new(&mirror), entry.and_then(|id| self.inbox.entry(&id).ok()?));
        }
        let opened = Opened::Ready {
            title: session.title(),
            has_secret: session.sheet().asks_for_secret(),
            id: session.id().map(str::to_owned),
        };
        self.forms.insert(form, OpenForm::new(session, menu));
        opened
    }

    /// Leaves a form in the inbox, if its call asks for that. Any other, and one that cannot be left, is to be shown.
    pub(crate) fn defer(&self, Deferral { call, origin, drafts }: Deferral) -> Option<Deferred> {
        let request = Some(Request::of_model(call)).filter(|request| !request.waits())?;
        let mut session = Session::ask(&request, origin, Some(&History::all(&drafts)), self.environment()).ok()?;
        let (records, entry) = (session.save(), session.entry()?);
        Some(Deferred {
            pending: Pending::new(&entry.id, Delivery::Message),
            notification: self.notification(entry).unwrap_or_default(),
            records,
        })
    }

    pub(crate) fn notification(&self, entry: &Entry) -> Option<Notification> {
        entry.notification(&self.settings, self.lang, |name| self.variables.get(name).cloned().flatten())
    }

    fn environment(&self) -> internal::Environment<'_> {
        internal::Environment { settings: &self.settings, lang: self.lang, inbox: &self.inbox }
    }

    fn session(&self, subject: Subject, drafts: &[History]) -> Result<(Session, Option<OwnMenu>), Box<Opened>> {
        let (lang, environment) = (self.lang, self.environment());
        let tool = if let Subject::Call { call, .. } = &subject { call.tool } else { Tool::Rich };
        let nothing = |key: &str| Opened::Nothing(lang.text(key).to_owned());
        let session = match subject {
            Subject::Call { call, origin: None } => Session::scripted(Request::new(call), lang),
            Subject::Call { call, origin: Some(origin) } => {
                // A bridge's call is private too, but has no message as its source.
                let is_for_model = origin.waiting != Waiting::Private || call.source.is_some();
                let request = if is_for_model { Request::of_model(call) } else { Request::new(call) };
                let journal = origin.session.is_some().then_some(drafts);
                Session::ask(&request, origin, journal, environment)
            }
            Subject::Draft(key) => {
                let resumed =
                    drafts.iter().find(|draft| draft.key() == key).and_then(|it| Session::resume(it, environment));
                resumed.ok_or_else(|| Rejection::new("internal", lang.text("notice.draftUnreadable")))
            }
            Subject::Demo => Session::demo(environment),
            Subject::Entry { id, viewer } => {
                let entry = self.inbox.entry(&id).ok().flatten().ok_or_else(|| nothing("notice.closedElsewhere"))?;
                let session = if viewer.is_some() {
                    Session::visit(entry, viewer.as_ref(), lang)
                } else {
                    Session::attach(entry, lang)
                };
                Ok(session.map_err(Opened::Nothing)?)
            }
            Subject::Menu { menu, models } => {
                let form = menu.form(&self.settings, lang, &models);
                return Ok((Session::unsaved(Sheet::new(form), lang), Some(OwnMenu::Settings(menu, models))));
            }
            Subject::Inbox { viewer, declining } => {
                let menu =
                    self.inbox.menu(Some(&viewer), drafts, declining, lang).ok_or_else(|| nothing("inbox.empty"))?;
                return Ok((Session::unsaved(Sheet::new(menu.form(lang)), lang), Some(OwnMenu::Inbox(Box::new(menu)))));
            }
        };
        Ok((session.map_err(|rejection| Opened::Refused(tool.fail(&rejection, None)))?, None))
    }
}
