//! The terminal device, and the one place where the program sleeps: until input, a signal or a deadline.
//!
//! An error from here means that the form cannot go on: the terminal has gone, or the process was told to end.

mod canvas;
mod decoder;
mod key_names;
mod last_resort;

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use askform_tui::Size;
use filedescriptor::{POLLIN, poll, pollfd};
use rustix::process::{Signal, getpgrp, kill_current_process_group};
use rustix::termios::{
    LocalModes, OptionalActions, QueueSelector, SpecialCodeIndex, Termios, tcflush, tcgetattr, tcgetpgrp, tcgetsid,
    tcgetwinsize, tcsetattr, ttyname,
};
use signal_hook::consts::{SIGCHLD, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

pub(crate) use self::canvas::{Canvas, Picture};
pub(crate) use self::decoder::Decoder;
pub(crate) use self::key_names::{key_name, typed_character};

/// No cursor or line wrap; bracketed paste, focus reports, mouse buttons, and keys that tell Shift+Enter from Enter
/// and a repeat from a press.
const FORM_MODES: &str = "\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1004h\x1b[?1000h\x1b[?1006h\x1b[>4;2m\x1b[>3u";
const USUAL_MODES: &str = "\x1b[<u\x1b[>4m\x1b[?1006l\x1b[?1000l\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[?25h";
const SIGNALS: [i32; 7] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGWINCH, SIGCONT, SIGCHLD];
/// No signal says that a running job was brought to the foreground, so a job in the background has to look.
const FOREGROUND_CHECK: Duration = Duration::from_millis(100);
/// For terminals that report no size, as serial lines do.
const USUAL_SIZE: Size = Size { columns: 80, rows: 24 };

pub(crate) enum Wake {
    Bytes(Vec<u8>),
    Deadline,
    /// SIGINT or SIGQUIT.
    Interrupt,
    /// The window was resized, the process was continued, or a child ended.
    Disturbed,
}

pub(crate) struct Terminal {
    device: File,
    original: Termios,
    /// What undoes the modes that are on, if the terminal is not as it was found.
    undo: Option<String>,
    signals: SignalDelivery<UnixStream, SignalOnly>,
    /// A change in a watched folder ends a wait as its deadline does. Whoever sets this must take each change.
    pub wakes_at_changes: bool,
}

impl Terminal {
    pub(crate) fn open() -> io::Result<Self> {
        let device = File::options().read(true).write(true).open("/dev/tty")?;
        if tcgetpgrp(&device)? != getpgrp() {
            // The system would stop the process at its first read, and whoever waits for it would hang.
            return Err(io::Error::other("askform is running in the background"));
        }
        let (read, write) = UnixStream::pair()?;
        let signals = SignalDelivery::with_pipe(read, write, SignalOnly, SIGNALS)?;
        let original = tcgetattr(&device)?;
        last_resort::install(&device, &original, USUAL_MODES)?;
        Ok(Self { original, device, undo: None, signals, wakes_at_changes: false })
    }

    /// A handle for a child process. It is the device itself where its name is known, because a child may pass the
    /// name on to a program for which `/dev/tty` means another terminal.
    pub(crate) fn share(&self) -> io::Result<File> {
        let (stdin, stdout, stderr) = (io::stdin(), io::stdout(), io::stderr());
        let session = tcgetsid(&self.device).ok();
        let streams = [stderr.as_fd(), stdout.as_fd(), stdin.as_fd()];
        let own = streams.into_iter().filter(|&stream| session.is_some() && tcgetsid(stream).ok() == session);
        let mut names = own.filter_map(|stream| ttyname(stream, Vec::new()).ok()?.into_string().ok());
        let device =
            names.find(|name| name != "/dev/tty").map(|name| File::options().read(true).write(true).open(name));
        device.and_then(Result::ok).map_or_else(|| self.device.try_clone(), Ok)
    }

    pub(crate) fn size(&self) -> Size {
        let known = tcgetwinsize(&self.device).ok().filter(|size| size.ws_col > 0 && size.ws_row > 0);
        known.map_or(USUAL_SIZE, |size| Size { columns: size.ws_col.into(), rows: size.ws_row.into() })
    }

    pub(crate) fn write(&self, text: &str) -> io::Result<()> {
        (&self.device).write_all(text.as_bytes())
    }

    /// Takes every key as it is pressed, with the cursor at the start of a free line.
    pub(crate) fn read_keys(&mut self, full_screen: bool) -> io::Result<()> {
        while tcgetpgrp(&self.device)? != getpgrp() {
            self.wait_for_signal(Some(Instant::now() + FOREGROUND_CHECK))?;
        }
        let (start, end) = if full_screen {
            ("\x1b[?1049h\x1b[H".to_owned(), "\x1b[?1049l")
        } else {
            // A row of spaces wraps only if the line has text already, so that text is kept without asking where it is.
            (format!("{}\r", " ".repeat(self.size().columns)), "")
        };
        self.undo = Some(format!("{USUAL_MODES}{end}"));
        last_resort::arm(Some(full_screen));
        self.make_raw()?;
        self.write(&format!("{start}{FORM_MODES}"))
    }

    /// Also needed after a stop from outside, because the shell then puts its own settings in place.
    pub(crate) fn make_raw(&self) -> io::Result<()> {
        let mut raw = self.original.clone();
        raw.make_raw();
        self.set(&raw)
    }

    /// Takes every character as it is typed, without its echo. Ctrl+C and Ctrl+Z stay the terminal's.
    pub(crate) fn read_characters(&mut self) -> io::Result<()> {
        self.undo = Some(String::new());
        let mut modes = self.original.clone();
        modes.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        modes.local_modes |= LocalModes::NOFLSH;
        modes.special_codes[SpecialCodeIndex::VMIN] = 1;
        modes.special_codes[SpecialCodeIndex::VTIME] = 0;
        self.set(&modes)
    }

    pub(crate) fn is_taken(&self) -> bool {
        self.undo.is_some()
    }

    /// Errors are passed over: a terminal that has hung up needs no restoring.
    pub(crate) fn restore(&mut self) {
        let Some(undo) = self.undo.take() else { return };
        last_resort::arm(None);
        let _ = self.write(&undo);
        // The repeats of a held Enter were meant for the form, not for the shell.
        let _ = tcflush(&self.device, QueueSelector::IFlush);
        let _ = self.set(&self.original);
    }

    /// Stops the whole job, as the terminal does for Ctrl+Z. Where no shell could resume it, the system ignores this.
    pub(crate) fn suspend(&mut self) -> io::Result<()> {
        self.restore();
        Ok(kill_current_process_group(Signal::TSTP)?)
    }

    pub(crate) fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Wake> {
        self.sleep(deadline, true)
    }

    /// Waits while the keyboard is another program's.
    pub(crate) fn wait_for_signal(&mut self, deadline: Option<Instant>) -> io::Result<Wake> {
        self.sleep(deadline, false)
    }

    fn sleep(&mut self, deadline: Option<Instant>, reads: bool) -> io::Result<Wake> {
        loop {
            let mut sources = vec![watch(self.signals.get_read())];
            let changes = crate::watch::signal().filter(|_| reads && self.wakes_at_changes);
            sources.extend(changes.map(watch));
            if reads {
                sources.push(watch(&self.device));
            }
            // `poll` rounds down to milliseconds, and would spin through the last one.
            let timeout = deadline.map(|at| at.saturating_duration_since(Instant::now()) + Duration::from_millis(1));
            match poll(&mut sources, timeout) {
                Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error))
                    if error.kind() == ErrorKind::Interrupted => {}
                result => drop(result.map_err(io::Error::other)?),
            }
            let is_ready = |source: &pollfd| source.revents != 0;
            // Input comes first, so that what was typed just before a signal is kept.
            if reads && sources.last().is_some_and(is_ready) {
                return self.read().map(Wake::Bytes);
            }
            let signals: Vec<i32> = self.signals.pending().collect();
            if signals.contains(&SIGTERM) || signals.contains(&SIGHUP) {
                return Err(io::Error::other("told to end"));
            } else if signals.contains(&SIGINT) || signals.contains(&SIGQUIT) {
                return Ok(Wake::Interrupt);
            } else if !signals.is_empty() {
                return Ok(Wake::Disturbed);
            } else if deadline.is_some_and(|at| at <= Instant::now()) || (changes.is_some() && is_ready(&sources[1])) {
                return Ok(Wake::Deadline);
            }
        }
    }

    fn read(&self) -> io::Result<Vec<u8>> {
        let mut buffer = [0; 8192];
        match (&self.device).read(&mut buffer)? {
            0 => Err(ErrorKind::UnexpectedEof.into()),
            length => Ok(buffer[..length].to_vec()),
        }
    }

    fn set(&self, modes: &Termios) -> io::Result<()> {
        Ok(tcsetattr(&self.device, OptionalActions::Now, modes)?)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.restore();
    }
}

fn watch(source: &impl AsRawFd) -> pollfd {
    pollfd { fd: source.as_raw_fd(), events: POLLIN, revents: 0 }
}
