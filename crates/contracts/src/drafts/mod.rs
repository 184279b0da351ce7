//! Drafts, as a log of small records. The first holds the call and all answers; later ones hold what changed.
//!
//! These types are a stored format. Add fields with defaults, or raise the version and keep reading the old one.

mod history;
mod key;
mod log;
mod record;
mod request;

pub use history::History;
#[doc(hidden)]
pub use history::Restored;
pub use key::key;
pub(crate) use key::{digest, key_of};
pub use log::Log;
pub use record::Record;
pub use request::Call;
#[doc(hidden)]
pub use request::Request;
