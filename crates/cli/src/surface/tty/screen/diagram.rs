//! Mermaid as box drawing.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_millis(250);

/// A thread cannot be stopped, so while one is still at a diagram no other starts.
static IS_DRAWING: AtomicBool = AtomicBool::new(false);

pub(super) fn draw(source: &str) -> Option<String> {
    if IS_DRAWING.swap(true, Ordering::SeqCst) {
        return None;
    }
    let (source, (sender, receiver)) = (source.to_owned(), mpsc::channel());
    let work = move || {
        let drawing = std::panic::catch_unwind(|| mermaid_text::render(&source).ok());
        IS_DRAWING.store(false, Ordering::SeqCst);
        sender.send(drawing.ok().flatten())
    };
    std::thread::Builder::new().spawn(work).ok()?;
    receiver.recv_timeout(PATIENCE).ok()?
}
