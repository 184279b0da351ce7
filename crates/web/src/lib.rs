//! The form in a browser: routing, access checks and HTML. It does no IO of its own, so that the binary and Pi are
//! thin shells around the same code and the same assets.

mod assets;
mod html;
mod http;
mod inbox;
mod invitation;
mod outline;
mod page;
mod site;
mod snapshot;
pub mod wire;

pub use http::{Head, MAX_BODY_BYTES, Response};
pub use invitation::{Invitation, ports};
pub use site::Site;
