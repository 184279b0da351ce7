//! What a form's text refers to, and is served apart from it.

use sha2::{Digest, Sha256};

pub(crate) enum Figure {
    /// A path, as the form gives it.
    Image(String),
    /// The path of the copy of an image that the user has attached.
    Attached(String),
    MockUp(String),
}

impl Figure {
    /// Nobody can work it out without the secret, and every server gives the same.
    pub(super) fn name(&self, secret: &str) -> String {
        let (Self::Image(text) | Self::Attached(text) | Self::MockUp(text)) = self;
        let kind = [u8::from(matches!(self, Self::MockUp(_)))];
        let hash = format!("{:x}", Sha256::new_with_prefix(secret).chain_update(kind).chain_update(text).finalize());
        hash[..32].to_owned()
    }
}

/// These could open a connection although the frame's policy forbids every request.
const REACHING_OUT: [&str; 8] = ["link", "meta", "base", "iframe", "frame", "object", "embed", "portal"];
const PROLOGUE: &str =
    "<!doctype html><style>:root{font:15px system-ui,sans-serif;background:#fff;color:#1c1f24}</style>";

/// The frame's sandbox and policy are what confine it. This only closes what they leave: early connections.
pub(super) fn mock_up(html: &str) -> Figure {
    let (mut inert, lower) = (PROLOGUE.to_owned(), html.to_ascii_lowercase());
    let is_outward_link = |at: usize| {
        let value = lower[at..].strip_prefix("href").and_then(|rest| rest.trim_start().strip_prefix('='));
        value.is_some_and(|value| !value.trim_start().starts_with("\"#"))
    };
    for (at, character) in html.char_indices() {
        if is_outward_link(at) {
            inert.push_str("href=\"#\" data-");
        }
        inert.push(character);
        if character == '<' && REACHING_OUT.iter().any(|name| lower[at + 1..].starts_with(name)) {
            inert.push_str("x-");
        }
    }
    Figure::MockUp(inert)
}
