//! A machine for sessions to run on: a disk in memory, a clock, and accidents that a test can arrange.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, Mutex};

use askform_core::Lang;
use askform_session::settings::Settings;
use askform_session::{
    AskedForm, Asker, Environment, GitCommand, GitOutput, History, Inbox, Origin, System, Waiting, WriteMode,
};
use askform_tools::{Call, Tool};
use serde_json::Value;

use crate::disk::{Disk, HOME};

/// What befalls a call to the disk.
#[derive(Clone, Copy, Debug)]
pub enum Accident {
    /// That one call fails.
    Failure,
    /// Its process is killed just before it.
    Kill,
    PowerCut,
    /// Something else runs just before it.
    Interruption(fn()),
}

/// What a process has asked to have synced while it goes on.
struct LaterSync {
    pid: u32,
    paths: Vec<String>,
    obsolete: Vec<String>,
}

#[derive(Default)]
pub struct State {
    pub disk: Disk,
    pub dead: BTreeSet<u32>,
    pub now: u64,
    /// With the number of calls that go well before it.
    pub accident: Option<(u32, Accident)>,
    pub calls: u64,
    pub power_cuts: u32,
    /// No process up to this one has outlived the last power cut.
    last_before_cut: u32,
    last_pid: u32,
    syncs: Vec<LaterSync>,
    pub seed: u64,
}

impl State {
    pub fn is_running(&self, pid: u32) -> bool {
        pid > self.last_before_cut && !self.dead.contains(&pid)
    }

    pub fn new_pid(&mut self) -> u32 {
        self.last_pid += 1;
        self.last_pid
    }

    pub fn time(&mut self) -> u64 {
        self.now += 1;
        1_700_000_000_000 + self.now
    }

    /// Knuth's generator, which is the same in every build.
    fn random(&mut self) -> u32 {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.seed >> 32).try_into().unwrap()
    }

    pub fn cut_power(&mut self) {
        let mut disk = std::mem::take(&mut self.disk);
        disk.lose_power(|| self.random().is_multiple_of(2));
        (self.disk, self.last_before_cut, self.power_cuts) = (disk, self.last_pid, self.power_cuts + 1);
    }

    pub fn syncs_asked_by(&self, pid: u32) -> usize {
        self.syncs.iter().filter(|sync| sync.pid == pid).count()
    }

    /// Does what the processes that still run have left for later.
    pub fn run_syncs(&mut self) {
        for LaterSync { pid, paths, obsolete } in std::mem::take(&mut self.syncs) {
            if self.is_running(pid) && paths.iter().try_for_each(|path| self.disk.sync(path)).is_ok() {
                for path in obsolete {
                    self.disk.remove(&path);
                }
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Machine(Arc<Mutex<State>>);

struct Process(Machine, u32);

impl Machine {
    pub fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    pub fn inbox(&self, pid: u32) -> Inbox {
        Inbox::new(Arc::new(Process(self.clone(), pid)), HOME)
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.state().disk.read(path).unwrap()).unwrap()
    }

    pub fn files(&self) -> Vec<(String, String)> {
        let paths: Vec<String> = self.state().disk.under(HOME).cloned().collect();
        paths.into_iter().map(|path| (path.clone(), self.text(&path))).collect()
    }

    pub fn put(&self, path: &str, text: &str) {
        let mut state = self.state();
        let now = state.time();
        state.disk.write(path, text.as_bytes(), WriteMode::Replace, now).unwrap();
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

impl Process {
    /// A process that has been killed runs on here, but to no effect.
    fn reach_disk(&self) -> io::Result<std::sync::MutexGuard<'_, State>> {
        let mut state = self.0.state();
        state.calls += 1;
        let due = state.accident.take_if(|(calls, _)| {
            *calls = calls.wrapping_sub(1);
            *calls == u32::MAX
        });
        match due {
            Some((_, Accident::Failure)) => return Err(io::Error::other("input/output error")),
            Some((_, Accident::Kill)) => drop(state.dead.insert(self.1)),
            Some((_, Accident::PowerCut)) => state.cut_power(),
            Some((_, Accident::Interruption(run))) => {
                drop(state);
                run();
                state = self.0.state();
            }
            None => {}
        }
        if state.is_running(self.1) { Ok(state) } else { Err(io::Error::other("killed")) }
    }
}

impl System for Process {
    fn read(&self, path: &str, _: usize) -> io::Result<Vec<u8>> {
        if path.starts_with("/proc/") {
            Err(io::ErrorKind::NotFound.into())
        } else {
            self.reach_disk()?.disk.read(path)
        }
    }

    fn write(&self, path: &str, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        let mut state = self.reach_disk()?;
        let now = state.time();
        state.disk.write(path, bytes, mode, now)
    }

    fn sync(&self, path: &str) -> io::Result<()> {
        self.reach_disk()?.disk.sync(path)
    }

    fn sync_later(&self, paths: Vec<String>, obsolete: Vec<String>) {
        self.0.state().syncs.push(LaterSync { pid: self.1, paths, obsolete });
    }

    fn modified(&self, path: &str) -> io::Result<u64> {
        self.reach_disk()?.disk.modified(path)
    }

    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.write(path, &[&self.read(path, 0).unwrap_or_default(), bytes].concat(), WriteMode::Replace)
    }

    fn real_path(&self, path: &str) -> io::Result<String> {
        Ok(path.into())
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        Ok(self.reach_disk()?.disk.list(path))
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        self.reach_disk()?.disk.remove(path);
        Ok(())
    }

    fn git(&self, _: &GitCommand) -> io::Result<GitOutput> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn user_home(&self) -> String {
        "/home".into()
    }

    fn pid(&self) -> u32 {
        self.1
    }

    fn is_running(&self, pid: u32) -> bool {
        self.0.state().is_running(pid)
    }

    fn started_at(&self) -> u64 {
        0
    }

    fn hold_pipe(&self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn is_pipe_held(&self, path: &str) -> io::Result<bool> {
        let pid = path.rsplit('/').next().and_then(|name| name.split('-').next()?.parse().ok());
        pid.map(|pid| self.is_running(pid)).ok_or(io::ErrorKind::NotFound.into())
    }

    fn now(&self) -> u64 {
        self.0.state().time()
    }

    fn random(&self) -> u32 {
        self.0.state().random()
    }
}
