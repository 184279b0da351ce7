//! Requests and responses, free of any server library, and the headers that confine a response.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// Room for an image, or for a very long text with the one that it was changed from.
pub const MAX_BODY_BYTES: usize = 16 << 20;

/// Nothing runs or loads but the page's own files.
pub(crate) const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
    frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// For what a model or a file supplies: no scripts, no network and no origin.
pub(crate) const INERT_POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'self'";
/// Mermaid runs where it can reach neither the page nor the network. Its document narrows this to one script.
pub(crate) const DRAWING_POLICY: &str = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

/// All of a request that comes before its body.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Head {
    pub method: String,
    /// The path and the query.
    pub target: String,
    pub host: Option<String>,
    pub origin: Option<String>,
    /// Its `Content-Length`.
    pub length: Option<String>,
}

pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Cow<'static, [u8]>,
}

impl Head {
    /// A name that an attacker has pointed at this machine is not one of these. The port differs behind a tunnel.
    pub(crate) fn is_for_loopback(&self) -> bool {
        let host = self.host.as_deref().unwrap_or("");
        let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
        matches!(name, "127.0.0.1" | "localhost" | "[::1]")
    }

    /// Browsers say where every request that can change something comes from.
    pub(crate) fn is_from_own_page(&self) -> bool {
        match &self.origin {
            Some(origin) => origin.strip_prefix("http://") == self.host.as_deref(),
            None => self.method == "GET",
        }
    }
}

impl Response {
    pub(crate) fn new(content_type: &str, policy: &str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        let headers = [
            ("content-type", content_type),
            ("content-security-policy", policy),
            ("x-content-type-options", "nosniff"),
            // The address holds the secret.
            ("referrer-policy", "no-referrer"),
            ("cache-control", "no-store"),
            ("x-dns-prefetch-control", "off"),
        ];
        Self { status: 200, headers: headers.map(|(name, value)| (name, value.to_owned())).into(), body: body.into() }
    }

    pub(crate) fn json(value: &impl Serialize) -> Self {
        Self::new("application/json", INERT_POLICY, serde_json::to_vec(value).unwrap_or_default())
    }

    pub fn refusal(status: u16, reason: &str) -> Self {
        Self { status, ..Self::new("text/plain; charset=utf-8", INERT_POLICY, reason.as_bytes().to_vec()) }
    }

    pub(crate) fn redirect(path: String) -> Self {
        let mut response = Self::refusal(303, "");
        response.headers.push(("location", path));
        response
    }

    pub fn too_large() -> Self {
        Self::refusal(413, "The request is larger than 16 MB.")
    }

    pub(crate) fn not_found() -> Self {
        Self::refusal(404, "There is nothing here.")
    }
}
