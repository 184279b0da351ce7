//! Puts the terminal back when the process is about to die of a fault, and no destructor will run.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::termios::{OptionalActions, Termios, tcsetattr};
use signal_hook::consts::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
use signal_hook::low_level::emulate_default_handler;

static IS_ARMED: AtomicBool = AtomicBool::new(false);
static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

pub(super) fn install(device: &File, original: &Termios, undo: &'static str) -> io::Result<()> {
    for signal in [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV] {
        let (device, original) = (device.try_clone()?, original.clone());
        let restore = move || {
            if IS_ARMED.swap(false, Ordering::SeqCst) {
                let leave = if IS_FULL_SCREEN.load(Ordering::SeqCst) { "\x1b[?1049l" } else { "\r\x1b[J" };
                let _ = ((&device).write_all(undo.as_bytes()), (&device).write_all(leave.as_bytes()));
            }
            let _ = (tcsetattr(&device, OptionalActions::Now, &original), emulate_default_handler(signal));
        };
        // SAFETY: the handler neither allocates nor locks, makes only calls that are safe in one, and never returns
        // to the code that faulted.
        unsafe { signal_hook_registry::register_signal_unchecked(signal, restore) }?;
    }
    Ok(())
}

/// `full_screen` is `None` while no modes are on.
pub(super) fn arm(full_screen: Option<bool>) {
    IS_FULL_SCREEN.store(full_screen == Some(true), Ordering::SeqCst);
    IS_ARMED.store(full_screen.is_some(), Ordering::SeqCst);
}
