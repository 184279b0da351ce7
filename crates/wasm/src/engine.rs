//! What one instance keeps between operations: the settings, and the forms that are open.

use std::collections::BTreeMap;
use std::sync::Arc;

use askform_core::{Form, Lang};
use askform_node::{Imports, Node};
use askform_session::review::{Review, Target};
use askform_session::settings::Settings;
use askform_session::{
    AskedForm, Asker, Entry, History, Inbox, Notification, Origin, Session, Viewer, Waiting, start_log,
};
use askform_tools::{Code, Delivery, Rejection, Reply, Tool};
use askform_tui::transcript;
use serde_json::Value;

use crate::form::{OwnMenu, PiForm};
use crate::host::Pi;
use crate::wire::{Config, Deferral, Deferred, Environment, Opened, Opening, ResultEntry, Subject};

type OpenSession = (Box<dyn Session>, Option<String>, Option<OwnMenu>);

pub(crate) struct Engine {
    pub pi: Pi,
    pub settings: Settings,
    pub settings_path: String,
    pub lang: Lang,
    variables: BTreeMap<String, Option<String>>,
    pub inbox: Inbox,
    pub forms: BTreeMap<u32, PiForm>,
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
        start_log(Box::new(Node(self.pi.imports)), variable("ASKFORM_LOG"));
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
        let entry = entry.and_then(|id| self.inbox.entry(&id).ok()?);
        let (mut session, id, menu) = match self.session(subject, &History::all(&drafts), entry) {
            Ok(opened) => opened,
            Err(refused) => return *refused,
        };
        if !mirror.is_empty() {
            let records: Vec<Value> = mirror.iter().filter_map(|record| record.parse().ok()).collect();
            session.form_mut().recover(&History::new(&records));
        }
        let sheet = session.form().sheet();
        let opened = Opened::Ready { title: sheet.form().name(), has_secret: sheet.asks_for_secret(), id };
        self.forms.insert(form, PiForm::new(session, menu, self.lang));
        opened
    }

    /// A result in Pi's transcript. Its details may be anything, since another version may have written them.
    pub(crate) fn result_lines(&self, entry: &ResultEntry) -> Vec<String> {
        let (pi, lang, width) = (&self.pi, self.lang, entry.width);
        let details: Value = serde_json::from_str(&entry.details).unwrap_or_default();
        pi.paint(&match Tool::from_name(&entry.tool).unwrap_or(Tool::Rich).summary(&details) {
            _ if details["status"] == "pending" => vec![transcript::pending(pi, lang, width)],
            Some(summary) => {
                let way_back = (details["status"] == "chat").then(|| transcript::way_back(pi, lang, width));
                transcript::result(pi, lang, summary, entry.expanded, width).into_iter().chain(way_back).collect()
            }
            None => transcript::error(pi, &entry.text, entry.expanded, width),
        })
    }

    /// Leaves a form in the inbox, if its call asks for that. Any other, and one that cannot be left, is to be shown.
    pub(crate) fn defer(&self, Deferral { call, origin, drafts }: Deferral) -> Option<Deferred> {
        let call = Some(call).filter(|call| !call.waits())?;
        let (asked, _) = AskedForm::read(&call, true, self.inbox.system(), &origin.cwd).ok()?;
        let mut asker = Asker::ask(asked, origin, Some(&History::all(&drafts)), self.environment()).ok()?;
        let (records, entry) = (asker.save(), asker.form().entry()?);
        Some(Deferred {
            pending: Reply::pending(&entry.id, Delivery::Message),
            notification: self.notification(entry).unwrap_or_default(),
            records,
        })
    }

    pub(crate) fn notification(&self, entry: &Entry) -> Option<Notification> {
        entry.notification(&self.settings, self.lang, |name| self.variables.get(name).cloned().flatten())
    }

    fn environment(&self) -> askform_session::Environment<'_> {
        askform_session::Environment { settings: &self.settings, lang: self.lang, inbox: &self.inbox }
    }

    /// `host` is this Pi's session, if the user has come to look and may go again.
    fn viewer(&self, id: &str, host: Option<&Origin>) -> Result<Viewer, Box<Opened>> {
        let entry = self.inbox.entry(id).map_err(|error| Opened::Nothing(error.to_string()))?;
        let entry = entry.ok_or_else(|| self.nothing("notice.closedElsewhere"))?;
        let viewer =
            if host.is_some() { Viewer::browse(entry, host, self.lang) } else { Viewer::open(entry, self.lang, None) };
        Ok(viewer.map_err(|error| Opened::Nothing(error.to_string()))?)
    }

    /// The session, its id in the inbox, and the menu that it is. `posted` is its entry, if its engine was lost.
    fn session(&self, subject: Subject, drafts: &[History], posted: Option<Entry>) -> Result<OpenSession, Box<Opened>> {
        let (lang, environment, system) = (self.lang, self.environment(), self.inbox.system());
        let tool = if let Subject::Call { call, .. } = &subject { call.tool } else { Tool::Rich };
        let menu = |form: Form, menu: OwnMenu| -> OpenSession {
            (Box::new(Asker::unsaved(AskedForm::menu(form), lang)), None, Some(menu))
        };
        let asker = match subject {
            // Nobody can be asked, so the call is read only to say what is wrong with it first.
            Subject::Call { call, origin: None } => {
                call.preview().map(|form| Asker::unsaved(AskedForm { tool, form: form.into() }, lang))
            }
            Subject::Call { call, origin: Some(origin) } => {
                // A bridge's call is private too, but has no message as its source.
                let is_for_model = origin.waiting != Waiting::Private || call.source.is_some();
                let drafts = origin.session.is_some().then_some(drafts);
                let read = AskedForm::read(&call, is_for_model, system, &origin.cwd);
                read.and_then(|(asked, _)| Asker::ask(asked, origin, drafts, environment))
            }
            Subject::Draft(key) => {
                let resumed =
                    drafts.iter().find(|draft| draft.key() == key).and_then(|it| Asker::resume(it, environment));
                resumed.ok_or_else(|| Rejection::new(Code::Internal, lang.text("notice.draftUnreadable")))
            }
            Subject::Review { target, reply, origin } => {
                if target.trim() == "last" && reply.is_none() {
                    return Err(self.nothing("review.noReply").into());
                }
                let target = Target::of_words(&target, reply.as_deref().unwrap_or(""), lang);
                let review = Review::of(&target, &origin.cwd, true, &self.inbox, lang);
                Asker::ask(
                    review.map_err(|error| Opened::Nothing(format!("askform: {error}.")))?.asked,
                    origin,
                    Some(drafts),
                    environment,
                )
            }
            Subject::Demo => Asker::demo(environment),
            Subject::Menu { menu: page, models } => {
                return Ok(menu(page.form(&self.settings, lang, &models), OwnMenu::Settings(page, models)));
            }
            Subject::Inbox { viewer, declining } => {
                let list = self.inbox.menu(Some(&viewer), drafts, declining, lang);
                let list = list
                    .map_err(|error| Opened::Nothing(error.to_string()))?
                    .ok_or_else(|| self.nothing("inbox.empty"))?;
                return Ok(menu(list.form(lang), OwnMenu::Inbox(Box::new(list))));
            }
            Subject::Entry { id, viewer } => return Ok((Box::new(self.viewer(&id, viewer.as_ref())?), Some(id), None)),
        };
        let mut asker = asker.map_err(|rejection| Opened::Refused(tool.fail(&rejection, None)))?;
        if let Some(entry) = posted {
            asker.rejoin(entry);
        }
        let id = asker.id().map(str::to_owned);
        Ok((Box::new(asker), id, None))
    }

    fn nothing(&self, message: &str) -> Opened {
        Opened::Nothing(self.lang.text(message).to_owned())
    }
}
