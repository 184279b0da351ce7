//! A machine for sessions to run on: files in memory, and processes that a test can kill.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex};

use askform_core::Lang;
use askform_session::settings::Settings;
use askform_session::{AskedForm, Asker, Environment, History, Inbox, Origin, System, Waiting};
use askform_tools::{Call, Tool};
use serde_json::Value;

#[derive(Default)]
pub struct State {
    pub files: BTreeMap<String, String>,
    pub dead: BTreeSet<u32>,
    pub now: u64,
    pub is_full: bool,
}

#[derive(Clone, Default)]
pub struct Machine(Arc<Mutex<State>>);

struct Process(Machine, u32);

impl Machine {
    pub fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    pub fn inbox(&self, pid: u32) -> Inbox {
        Inbox::new(Arc::new(Process(self.clone(), pid)), "/state")
    }

    pub fn ask(&self, pid: u32, args: &Value, waiting: Waiting, drafts: Option<&[History]>) -> Asker {
        let origin =
            Origin { session: drafts.map(|_| "session".to_owned()), ..Origin::new("Agent", "/project", waiting) };
        let (asked, _) =
            AskedForm::read(&Call::new(Tool::Rich, args.to_string()), true, self.inbox(pid).system(), ".").unwrap();
        self.within(pid, |environment| Asker::ask(asked, origin, drafts, environment).unwrap())
    }

    pub fn within<T>(&self, pid: u32, run: impl FnOnce(Environment<'_>) -> T) -> T {
        run(Environment { settings: &Settings::default(), lang: Lang::default(), inbox: &self.inbox(pid) })
    }
}

impl System for Process {
    fn read(&self, path: &str, _: usize) -> io::Result<Vec<u8>> {
        self.0.state().files.get(path).map(|text| text.clone().into_bytes()).ok_or(ErrorKind::NotFound.into())
    }

    fn write(&self, path: &str, bytes: &[u8], is_exclusive: bool) -> io::Result<()> {
        let mut state = self.0.state();
        if state.is_full {
            return Err(ErrorKind::StorageFull.into());
        } else if is_exclusive && state.files.contains_key(path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        state.files.insert(path.into(), String::from_utf8_lossy(bytes).into());
        Ok(())
    }

    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.state().files.entry(path.into()).or_default().push_str(&String::from_utf8_lossy(bytes));
        Ok(())
    }

    fn real_path(&self, path: &str) -> io::Result<String> {
        Ok(path.into())
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        let name = |file: &String| Some(file.strip_prefix(path)?.strip_prefix('/')?.split('/').next()?.to_owned());
        Ok(self.0.state().files.keys().filter_map(name).collect::<BTreeSet<_>>().into_iter().collect())
    }

    fn remove(&self, path: &str) {
        self.0.state().files.retain(|file, _| file != path && !file.starts_with(&format!("{path}/")));
    }

    fn user_home(&self) -> String {
        "/home".into()
    }

    fn pid(&self) -> u32 {
        self.1
    }

    fn is_running(&self, pid: u32) -> bool {
        !self.0.state().dead.contains(&pid)
    }

    fn now(&self) -> u64 {
        let mut state = self.0.state();
        state.now += 1;
        1_700_000_000_000 + state.now
    }

    fn random(&self) -> u32 {
        self.1
    }
}
