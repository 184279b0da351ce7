//! The form in a browser: routing, access checks and HTML. It does no IO of its own, so that the binary and Pi are
//! thin shells around the same code and the same assets. All of it is internal, and may change in any release.
#![doc(hidden)]

mod assets;
mod front;
mod html;
mod http;
mod invitation;
mod outline;
mod site;
mod snapshot;
mod visit;
pub mod wire;

pub use http::{Head, MAX_BODY_BYTES, Response};
pub use invitation::{Invitation, ports};
pub use site::Site;
