//! The user's settings and language, from the same files that the Pi extension reads.

use std::env;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use askform_core::Lang;
use askform_session::settings::Settings;
use askform_session::{Environment, Inbox, Origin, System, Waiting};

use crate::system::Unix;
use crate::{load, output};

/// Every variable that changes how a form looks or behaves, apart from the terminal's own `TERM`.
pub(crate) const VARIABLES: [&str; 16] = [
    "HOME",
    "PI_CODING_AGENT_DIR",
    "XDG_CONFIG_HOME",
    "LC_ALL",
    "LC_MESSAGES",
    "LANG",
    "NO_COLOR",
    "VISUAL",
    "EDITOR",
    "PATH",
    "BROWSER",
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "WSL_DISTRO_NAME",
    "SSH_CONNECTION",
    "USER",
];

#[derive(Clone)]
pub(crate) struct Config {
    pub settings: Settings,
    pub lang: Lang,
    pub color: bool,
    pub inbox: Inbox,
    /// False where this process may have the variables of another terminal than its agent's.
    pub knows_terminal: bool,
    file: PathBuf,
}

impl Config {
    pub(crate) fn load(locale: Option<&str>) -> Self {
        let file = folder("PI_CODING_AGENT_DIR", ".pi/agent").join("askform.json");
        let mut settings = match load::read_file(&file) {
            Ok(bytes) => Settings::read(&bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => Settings::default(),
            Err(error) => Settings::unreadable(&error.to_string()),
        };
        settings.accessible |= variable("TERM").is_some_and(|term| term == "dumb");
        let shared_locale = load::read_file(&folder("XDG_CONFIG_HOME", ".config").join("rpiv-i18n/locale.json"));
        let lang = settings.lang(locale, &shared_locale.unwrap_or_default(), variable);
        let home = Inbox::locate(variable, &Unix.user_home());
        let home = std::path::absolute(&home).map_or(home, |path| path.to_string_lossy().into_owned());
        Self {
            settings,
            lang,
            inbox: Inbox::new(Arc::new(Unix), &home),
            color: variable("NO_COLOR").is_none(),
            knows_terminal: true,
            file,
        }
    }

    pub(crate) fn environment(&self) -> Environment<'_> {
        Environment { settings: &self.settings, lang: self.lang, inbox: &self.inbox }
    }

    pub(crate) fn sweep(&self) {
        self.inbox.sweep_now_and_then(self.settings.keep_days);
    }

    pub(crate) fn errors(&self) -> Vec<String> {
        self.settings.notices(self.lang, &self.file.to_string_lossy())
    }

    pub(crate) fn report_errors(&self) {
        for notice in self.errors() {
            output::warn(&notice);
        }
    }
}

/// This process, as the asker of a form.
pub(crate) fn origin(agent: &str, waiting: Waiting) -> Origin {
    let cwd = env::current_dir().unwrap_or_default().to_string_lossy().into_owned();
    Origin { parent: variable("ASKFORM_PARENT"), ..Origin::new(agent, &cwd, waiting) }
}

/// An empty variable counts as unset.
pub(crate) fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

pub(crate) fn folder(named_by: &str, under_home: &str) -> PathBuf {
    let home = env::home_dir().unwrap_or_default();
    match env::var_os(named_by).filter(|path| !path.is_empty()) {
        Some(path) => Path::new(&path).strip_prefix("~").map_or_else(|_| PathBuf::from(&path), |rest| home.join(rest)),
        None => home.join(under_home),
    }
}
