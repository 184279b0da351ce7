//! Drafts, as a log of small records. The first holds the form and all answers; later ones hold what changed.
//!
//! These types are a stored format. Add fields with defaults, or raise the version and keep reading the old one.

mod history;
mod journal;
mod key;
mod log;
mod record;

pub use self::history::History;
pub(crate) use self::history::Restored;
pub(crate) use self::journal::Journal;
pub(crate) use self::key::{digest, key_of};
pub use self::log::DraftLog;
pub use self::record::Record;
pub(crate) use self::record::VERSION;
