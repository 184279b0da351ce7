//! What the user meant by their keys. Every surface goes by these rules.

mod guard;
mod guess;
mod line;
mod words;

use serde::Serialize;

pub use self::guard::{DOUBT, Guard, Verdict};
pub use self::guess::Key;
pub use self::line::{Landing, TypedLine};
pub use self::words::{WordsGo, WordsOn, on_new_line};

/// The pauses, in milliseconds, for a surface that has to judge a key before it can ask.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Pace {
    /// A key that comes sooner after the last one belongs with it.
    pub fluent: u64,
    /// So does one that comes sooner than this, if the two could be spelling something.
    pub slow: u64,
    /// An Enter that comes sooner after the one that led to a question chooses nothing.
    pub unread: u64,
}

pub const PACE: Pace = Pace { fluent: guess::FLUENT, slow: guess::SLOW, unread: guard::UNREAD };
