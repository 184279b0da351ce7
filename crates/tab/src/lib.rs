//! A form in a browser's tab. The page runs this as WebAssembly, so the terminal's rules hold there at once, and offline.
//!
//! A [`Gesture`] changes the tab's own sheet, and leaves an [`Action`] in its outbox. The server makes the same actions
//! on the draft, and sends back its [`State`].

#[cfg(feature = "abi")]
mod abi;
mod action;
mod gesture;
mod keys;
mod outbox;
mod protocol;
mod sync;
mod tab;
mod view;

pub use action::{Action, Numbered};
pub use gesture::{Aim, Control, Effect, Focus, Gesture};
pub use outbox::Kept;
pub use protocol::{Exchange, Start, State, Synced};
pub use sync::Connection;
pub use tab::Tab;
pub use view::View;
