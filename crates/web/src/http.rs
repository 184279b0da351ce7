//! Requests and responses, free of any server library, and the headers that confine a response.

use std::borrow::Cow;
use std::io::Read;

use flate2::Compression;
use flate2::bufread::GzEncoder;
use serde::{Deserialize, Serialize};

/// What a server may spend on a client. Each host's server holds to these.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Limits {
    pub body_bytes: usize,
    /// A request is dropped if its head takes longer, or its body pauses for longer.
    pub silence_ms: u32,
    /// Of the connections that have not shown the secret, only this many of the newest stay open.
    pub strangers: usize,
}

/// A body has room for an image, or for a very long text with the one that it was changed from.
pub const LIMITS: Limits = Limits { body_bytes: 16 << 20, silence_ms: 10_000, strangers: 100 };
/// A smaller body fits in one packet as it is.
const PACKED_FROM: usize = 1400;

/// Nothing runs or loads but the page's own files.
pub(crate) const PAGE_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
    frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// For what a model or a file supplies: no scripts, no network and no origin.
pub(crate) const INERT_POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'self'";
/// The same with an origin, which lets the page measure it. It still runs nothing.
pub(crate) const MOCK_UP_POLICY: &str = "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; \
    font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'";
/// Mermaid runs where it can reach neither the page nor the network. Its document narrows this to one script.
pub(crate) const DRAWING_POLICY: &str = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

/// All of a request that comes before its body.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Head {
    /// The port that it came in on.
    pub port: u16,
    pub method: String,
    /// The path and the query.
    pub target: String,
    pub host: Option<String>,
    pub origin: Option<String>,
    /// Its `Content-Length`.
    pub length: Option<String>,
    /// The secret comes in this header, which proxies leave out of their logs.
    pub authorization: Option<String>,
    /// Its `Accept-Encoding`.
    pub encodings: Option<String>,
}

pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Cow<'static, [u8]>,
}

impl Head {
    pub(crate) fn accepts(&self, encoding: &str) -> bool {
        self.encodings.as_ref().is_some_and(|list| list.split(',').any(|name| name.trim() == encoding))
    }
}

impl Response {
    pub(crate) fn new(content_type: &str, policy: &str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        let headers = [
            ("content-type", content_type),
            ("content-security-policy", policy),
            ("x-content-type-options", "nosniff"),
            ("referrer-policy", "no-referrer"),
            ("cache-control", "no-store"),
            ("x-dns-prefetch-control", "off"),
        ];
        Self { status: 200, headers: headers.map(|(name, value)| (name, value.to_owned())).into(), body: body.into() }
    }

    pub(crate) fn set(&mut self, name: &'static str, value: &str) {
        self.headers.retain(|(other, _)| *other != name);
        self.headers.push((name, value.to_owned()));
    }

    /// Compresses what is text, if the client can read that.
    pub(crate) fn packed_for(mut self, head: &Head) -> Self {
        let is_done = |(name, value): &(&str, String)| *name == "content-encoding" || value.starts_with("image/");
        if self.body.len() >= PACKED_FROM && head.accepts("gzip") && !self.headers.iter().any(is_done) {
            let mut packed = Vec::new();
            if GzEncoder::new(&*self.body, Compression::new(2)).read_to_end(&mut packed).is_ok() {
                self.body = packed.into();
                self.set("content-encoding", "gzip");
            }
        }
        self
    }

    pub(crate) fn json(value: &impl Serialize) -> Self {
        Self::new("application/json", INERT_POLICY, serde_json::to_vec(value).unwrap_or_default())
    }

    pub fn refusal(status: u16, reason: &str) -> Self {
        Self { status, ..Self::new("text/plain; charset=utf-8", INERT_POLICY, reason.as_bytes().to_vec()) }
    }

    pub(crate) fn redirect(path: &str) -> Self {
        let mut response = Self::refusal(303, "");
        response.set("location", path);
        response
    }

    /// The same, whatever was asked for and whether it exists.
    pub(crate) fn forbidden() -> Self {
        Self::refusal(403, "Open the address that askform showed in the terminal.")
    }

    pub fn too_large() -> Self {
        Self::refusal(413, "The request is larger than 16 MB.")
    }

    pub(crate) fn not_found() -> Self {
        Self::refusal(404, "There is nothing here.")
    }
}
