//! The log that `ASKFORM_LOG` names. It holds ids, states and reasons, and never a form's text or an answer.

use askform_core::Label;
use log::{LevelFilter, Log, Metadata, Record};

use crate::system::System;

struct FileLog {
    system: Box<dyn System>,
    path: String,
}

/// Does nothing unless a file is named, or if a log has been started before.
pub fn start_log(system: Box<dyn System>, path: Option<String>) {
    let Some(path) = path.filter(|path| !path.is_empty()) else { return };
    if log::set_logger(Box::leak(Box::new(FileLog { system, path }))).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

impl Log for FileLog {
    /// A library's own messages may quote what passes through it.
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("askform")
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            let (time, pid) = (crate::inbox::timestamp(self.system.now()), self.system.pid());
            let line = format!("{time} {pid} {} {}", record.level(), record.args());
            // A log that cannot be written must not cost a form anything.
            let _ = self.system.append(&self.path, format!("{}\n", Label::new(&line)).as_bytes());
        }
    }

    fn flush(&self) {}
}
