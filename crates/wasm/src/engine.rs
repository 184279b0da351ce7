//! What one instance keeps between operations: the settings, and the forms that are open.

use std::collections::BTreeMap;
use std::sync::Arc;

use askform_contracts::drafts::{History, Request};
use askform_contracts::internal::{self, Inbox, Session};
use askform_contracts::settings::Settings;
use askform_contracts::{DEMO, Rejection, Tool};
use askform_form::Lang;

use crate::form::OpenForm;
use crate::host::{Imports, Pi};
use crate::system::Node;
use crate::wire::{Config, Environment, Opened, Opening, Subject};

pub(crate) struct Engine {
    pub pi: Pi,
    pub settings: Settings,
    pub settings_path: String,
    pub lang: Lang,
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
            inbox: Inbox::new(Arc::new(Node(imports)), ""),
            forms: BTreeMap::new(),
        }
    }

    pub(crate) fn configure(&mut self, environment: Environment) -> Config {
        let Environment { settings_path, settings, rpiv_locale, locale_flag, user_home, variables } = environment;
        let settings = settings.bytes().map_or_else(Settings::unreadable, |bytes| Settings::read(&bytes));
        let variable = |name: &str| variables.get(name).cloned().flatten();
        self.lang = settings.lang(locale_flag.as_deref(), &rpiv_locale.bytes().unwrap_or_default(), variable);
        self.inbox = self.inbox.at(&Inbox::locate(variable, &user_home));
        let config = Config {
            notices: settings.notices(self.lang, &settings_path),
            bell: settings.bell,
            accessible: settings.accessible,
            full_screen: settings.full_screen,
            has_extraction_model: settings.has_extraction_model(),
        };
        (self.settings, self.settings_path) = (settings, settings_path);
        config
    }

    pub(crate) fn open(&mut self, Opening { form, subject, drafts, mirror, entry }: Opening) -> Opened {
        let tool = if let Subject::Call { call, .. } = &subject { call.tool } else { Tool::Rich };
        let mut session = match self.session(&subject, &History::all(&drafts)) {
            Ok(session) => session,
            Err(rejection) => return Opened::Refused(tool.fail(&rejection, None)),
        };
        if !mirror.is_empty() {
            session.recover(&History::new(&mirror), entry.and_then(|id| self.inbox.entry(&id).ok()?));
        }
        let opened = Opened::Ready { title: session.title(), id: session.id().map(str::to_owned) };
        let menu = if let Subject::Menu { menu, models } = subject { Some((menu, models)) } else { None };
        self.forms.insert(form, OpenForm::new(session, menu));
        opened
    }

    fn session(&self, subject: &Subject, drafts: &[History]) -> Result<Session, Rejection> {
        let (settings, lang) = (&self.settings, self.lang);
        let environment = internal::Environment { settings, lang, inbox: &self.inbox };
        match subject {
            Subject::Call { call, origin: None } => Session::scripted(Request::new(call.clone()), lang),
            Subject::Call { call, origin: Some(origin) } => {
                Session::ask(&Request::new(call.clone()), origin.clone(), Some(drafts), environment)
            }
            Subject::Draft(key) => {
                let resumed =
                    drafts.iter().find(|draft| draft.key() == key).and_then(|it| Session::resume(it, environment));
                resumed.ok_or_else(|| Rejection::new("internal", lang.text("notice.draftUnreadable")))
            }
            Subject::Demo => {
                let mut demo = Session::unsaved(Tool::Rich.read(DEMO)?, lang);
                demo.time_out_after(settings.timeout_ms);
                Ok(demo)
            }
            Subject::Menu { menu, models } => Ok(Session::unsaved(menu.form(settings, lang, models), lang)),
        }
    }
}
