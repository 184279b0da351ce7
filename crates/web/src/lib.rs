//! The form in a browser: routing, access checks and HTML. It does no IO of its own, so that the binary and Pi are
//! thin shells around the same code and the same assets.

mod access;
mod assets;
mod html;
mod http;
mod inbox;
mod invitation;
mod outline;
mod page;
mod site;
pub mod wire;

pub use access::{PublicUrl, UrlError};
pub use http::{Head, LIMITS, Limits, Response};
pub use invitation::{Invitation, ports};
pub use site::Site;
