//! A shell on a pseudo-terminal, in a folder of its own, with `askform` on its path.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const ENTER: &str = "\r";
pub(crate) const ESCAPE: &str = "\x1b";
pub(crate) const UP: &str = "\x1b[A";
pub(crate) const DOWN: &str = "\x1b[B";
pub(crate) const LEFT: &str = "\x1b[D";
pub(crate) const CTRL_C: &str = "\x03";

pub(crate) const RADIO: &str =
    r#"{"questions":[{"id":"store","question":"Which store?","options":["Postgres","Redis"]}]}"#;
pub(crate) const TEXT: &str = r#"{"questions":[{"id":"why","question":"Why?"}]}"#;

/// Waits for a form, and sets `$id`.
pub(crate) const FIRST_ID: &str =
    r#"until id=$(askform inbox --json | grep -m1 '"id"' | cut -d'"' -f4); [ "$id" ]; do sleep 0.05; done"#;
pub(crate) const STATE: &str = ".local/state/askform";

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_mins(1);
/// The form ignores choices just after it appears, and an Enter that comes too soon after another.
const SETTLING: Duration = Duration::from_millis(450);
const KEY_GAP: Duration = Duration::from_millis(200);

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(crate) fn fixture(name: &str) -> String {
    fs::read_to_string(repository().join("tests/fixtures").join(name)).unwrap()
}

#[derive(Clone)]
pub(crate) struct Home(Arc<TempDir>);

impl Home {
    /// With `form` in `form.json`.
    pub(crate) fn new(form: impl AsRef<[u8]>) -> Self {
        Self(TempDir::new().unwrap().into()).with("form.json", form)
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub(crate) fn with_settings(self, json: &str) -> Self {
        self.with(".pi/agent/askform.json", json)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn variables(&self) -> [(&str, String); 4] {
        let binaries = Path::new(env!("CARGO_BIN_EXE_askform")).parent().unwrap();
        [
            ("HOME", self.0.path().display().to_string()),
            ("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap())),
            ("TERM", "xterm-256color".into()),
            ("PS1", "ready> ".into()),
        ]
    }

    /// Runs a script in a session of its own, which has no terminal. Perl starts it, because macOS has no `setsid`.
    pub(crate) fn pipe(&self, script: &str) -> Piped {
        let mut command = Command::new("perl");
        command.args(["-MPOSIX", "-e", "setsid; exec @ARGV", "sh", "-c", script]).current_dir(self.0.path());
        let Output { status, stdout, stderr } =
            command.env_clear().envs(self.variables()).stdin(Stdio::null()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Piped { code: status.code().unwrap(), stdout: text(stdout), stderr: text(stderr) }
    }

    /// Starts an `askform ask` that waits, kills it, and gives its form's id.
    pub(crate) fn post_and_die(&self, arguments: &str) -> String {
        self.pipe(&format!("askform ask {arguments} & {FIRST_ID}; kill -9 $!; wait; printf $id")).stdout
    }

    /// Leaves a form in the inbox, and gives its id.
    pub(crate) fn post(&self, arguments: &str) -> String {
        self.pipe(&format!("askform ask --no-wait {arguments}")).details()["id"].as_str().unwrap().to_owned()
    }

    /// Runs `command` with its stdout in a file, and notes the terminal's settings before and after.
    pub(crate) fn start(self, command: &str) -> Pty {
        let home = self.with("command", command);
        home.spawn(&[
            "sh",
            "-c",
            "trap : INT HUP; stty -g >before; sh -c 'echo $$ >pid; . ./command' >out; code=$?; stty -g >after; \
             echo $code >code",
        ])
    }

    /// Opens `form.json`, and waits until it takes keys.
    pub(crate) fn open(self, shown: &str) -> Pty {
        self.start("exec askform form.json").ready(shown)
    }

    pub(crate) fn spawn(self, arguments: &[&str]) -> Pty {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::from_argv(arguments.iter().map(Into::into).collect());
        command.env_clear();
        command.cwd(self.0.path());
        for (name, value) in self.variables() {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let keyboard = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        let parser = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        let display = Arc::new(Mutex::new(Display { parser, raw: Vec::new() }));
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (answers, shown) = (keyboard.clone(), display.clone());
        spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let mut shown = shown.lock().unwrap();
                for &byte in &buffer[..length] {
                    shown.parser.process(&[byte]);
                    shown.raw.push(byte);
                    if shown.raw.ends_with(b"\x1b[6n") {
                        let (row, column) = shown.parser.screen().cursor_position();
                        write!(answers.lock().unwrap(), "\x1b[{};{}R", row + 1, column + 1).unwrap();
                    }
                }
            }
        });
        Pty { home: self, master: pair.master, _slave: pair.slave, child, keyboard, display }
    }
}

pub(crate) struct Piped {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Piped {
    pub(crate) fn details(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

struct Display {
    parser: vt100::Parser,
    raw: Vec<u8>,
}

pub(crate) struct Pty {
    pub home: Home,
    master: Box<dyn MasterPty + Send>,
    /// Kept open, so that the last output can still be read when the shell has ended.
    _slave: Box<dyn portable_pty::SlavePty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Arc<Mutex<Box<dyn Write + Send>>>,
    display: Arc<Mutex<Display>>,
}

impl Pty {
    pub(crate) fn screen(&self) -> vt100::Screen {
        self.display.lock().unwrap().parser.screen().clone()
    }

    pub(crate) fn rows(&self) -> Vec<String> {
        self.screen().rows(0, self.screen().size().1.get()).map(|row| row.trim_end().to_owned()).collect()
    }

    pub(crate) fn text(&self) -> String {
        self.rows().join("\n").trim_end().to_owned()
    }

    /// Every byte that the terminal has been sent.
    pub(crate) fn raw(&self) -> String {
        String::from_utf8_lossy(&self.display.lock().unwrap().raw).into_owned()
    }

    #[track_caller]
    pub(crate) fn until(&self, what: &str, holds: impl Fn(&Self) -> bool) -> &Self {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < PATIENCE, "waited in vain for {what}:\n{}", self.text());
            sleep(Duration::from_millis(10));
        }
        self
    }

    #[track_caller]
    pub(crate) fn see(&self, text: &str) -> &Self {
        self.until(text, |pty| pty.text().contains(text))
    }

    #[track_caller]
    pub(crate) fn ready(self, text: &str) -> Self {
        self.see(text).settle();
        self
    }

    pub(crate) fn settle(&self) -> &Self {
        sleep(SETTLING);
        self
    }

    /// Sends each entry at once, with a person's pause after it.
    pub(crate) fn press(&self, keys: &[&str]) -> &Self {
        for key in keys {
            self.keyboard.lock().unwrap().write_all(key.as_bytes()).unwrap();
            sleep(if key.ends_with(ENTER) { SETTLING } else { KEY_GAP });
        }
        self
    }

    /// The row and column, from 0, at which ASCII or other narrow text starts.
    pub(crate) fn find(&self, text: &str) -> (u16, u16) {
        let at = |(line, row): (&String, u16)| Some((row, line[..line.find(text)?].chars().count().try_into().ok()?));
        self.see(text).rows().iter().zip(0..).find_map(at).unwrap()
    }

    /// Button 0 is the left one, and 65 is the wheel going down.
    pub(crate) fn mouse(&self, button: u8, text: &str) -> &Self {
        let (row, column) = self.find(text);
        self.press(&[&format!("\x1b[<{button};{};{}M", column + 1, row + 1)])
    }

    pub(crate) fn resize(&self, rows: u16, cols: u16) {
        self.display.lock().unwrap().parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.report_size(rows, cols);
    }

    /// Tells only the program, for sizes that the emulator cannot take.
    pub(crate) fn report_size(&self, rows: u16, cols: u16) {
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub(crate) fn signal(&self, signal: Signal) -> &Self {
        kill_process(Pid::from_raw(self.home.read("pid").trim().parse().unwrap()).unwrap(), signal).unwrap();
        self
    }

    /// Waits for the exit, and runs another command in the same folder, on a new terminal.
    pub(crate) fn again(&self, command: &str) -> Self {
        self.until("the exit", |pty| pty.home.read("code").ends_with('\n'));
        self.home.clone().with("code", "").start(command)
    }

    pub(crate) fn is_in_usual_modes(&self) -> bool {
        let (screen, raw) = (self.screen(), self.raw());
        let is_undone = |on: &str, off: &str| raw.rfind(on) <= raw.rfind(off);
        !(screen.hide_cursor() || screen.bracketed_paste() || screen.alternate_screen())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && is_undone("\x1b[?7l", "\x1b[?7h")
            && is_undone("\x1b[?1004h", "\x1b[?1004l")
            && is_undone("\x1b[>3u", "\x1b[<u")
            && is_undone("\x1b[>4;2m", "\x1b[>4m")
    }

    /// The exit code and stdout. Every ending has to leave the terminal as it was.
    #[track_caller]
    pub(crate) fn finish_text(&self) -> (i32, String) {
        self.until("the exit", |pty| pty.home.read("code").ends_with('\n'));
        self.until("the usual modes", Self::is_in_usual_modes);
        assert_eq!(self.home.read("before"), self.home.read("after"));
        (self.home.read("code").trim().parse().unwrap(), self.home.read("out"))
    }

    #[track_caller]
    pub(crate) fn finish(&self) -> (i32, Value) {
        let (code, stdout) = self.finish_text();
        (code, serde_json::from_str(&stdout).unwrap())
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        // The end of the session's leader hangs up on whatever a failed test has left running.
        if let (Ok(None), Some(pid)) = (self.child.try_wait(), self.child.process_id()) {
            let _ = kill_process(Pid::from_raw(pid.cast_signed()).unwrap(), Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
