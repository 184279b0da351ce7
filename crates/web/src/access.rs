//! Who is let in: the names under which the site answers, and the secret.

use std::collections::BTreeMap;
use std::str::FromStr;

use askform_session::Inbox;
use subtle::ConstantTimeEq;

use crate::http::Head;

/// Long enough for a browser to start.
const TICKET_MS: u64 = 120_000;

/// The origin at which the user's own tunnel or proxy makes the site reachable, as a browser writes it.
#[derive(Clone, Debug)]
pub struct PublicUrl(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum UrlError {
    #[error("it has to start with https://, or the secret and your answers would cross the network unencrypted")]
    NotHttps,
    #[error(
        "it cannot have a path, since other pages on that host could read the secret. Give askform a name or a port of its own"
    )]
    HasPath,
    #[error("it has to be a host name in ASCII, with a port if need be, such as https://box.example.net")]
    BadHost,
}

impl FromStr for PublicUrl {
    type Err = UrlError;

    fn from_str(url: &str) -> Result<Self, UrlError> {
        let url = url.trim().to_ascii_lowercase();
        let host = url.strip_prefix("https://").ok_or(UrlError::NotHttps)?.trim_end_matches('/');
        let name = name_of(host);
        let is_ipv6 =
            name.strip_prefix('[').and_then(|it| it.strip_suffix(']')?.parse::<std::net::Ipv6Addr>().ok()).is_some();
        let is_name =
            !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
        match host.contains(['/', '?', '#']) {
            true => Err(UrlError::HasPath),
            false if is_name || is_ipv6 => Ok(Self(format!("https://{}", without_usual_port(host)))),
            false => Err(UrlError::BadHost),
        }
    }
}

fn name_of(host: &str) -> &str {
    host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name)
}

fn without_usual_port(host: &str) -> &str {
    host.strip_suffix(":443").unwrap_or(host)
}

pub(crate) struct Access {
    inbox: Inbox,
    pub secret: String,
    pub public: Option<PublicUrl>,
    /// By their paths: the id that each leads to, and when it was made.
    tickets: BTreeMap<String, (String, u64)>,
}

impl Access {
    /// Where the state folder cannot hold the secret, one lasts for this run.
    pub(crate) fn new(inbox: Inbox) -> Self {
        let secret = inbox.page_secret().unwrap_or_else(|_| inbox.new_secret());
        Self { inbox, secret, public: None, tickets: BTreeMap::new() }
    }

    /// Takes up a secret that has been replaced, and says whether it was.
    pub(crate) fn renew(&mut self) -> bool {
        let stored = self.inbox.stored_page_secret().ok().flatten().filter(|stored| *stored != self.secret);
        stored.map(|stored| (self.secret, self.tickets) = (stored, BTreeMap::new())).is_some()
    }

    pub(crate) fn origin(&self, port: u16) -> String {
        self.public.as_ref().map_or_else(|| loopback(port), |public| public.0.clone())
    }

    /// A name that an attacker has pointed at this machine is none of ours. Behind SSH, the port differs.
    pub(crate) fn is_for_us(&self, head: &Head) -> bool {
        let (host, public) = (head.host.as_deref().unwrap_or(""), self.public.as_ref().map(|public| &*public.0));
        let is_loopback = matches!(name_of(host), "127.0.0.1" | "localhost" | "[::1]");
        // Some proxies pass on their own name, and others put in ours.
        let is_public = public.and_then(|it| it.strip_prefix("https://")) == Some(without_usual_port(host));
        // Browsers say where every request that can change something comes from.
        let is_from_own_page = match head.origin.as_deref() {
            Some(origin) => Some(origin) == public || (is_loopback && origin.strip_prefix("http://") == Some(host)),
            None => head.method == "GET",
        };
        (is_loopback || is_public) && is_from_own_page
    }

    /// It takes as long wherever the first difference is.
    pub(crate) fn has_secret(&self, head: &Head) -> bool {
        head.authorization
            .as_ref()
            .and_then(|it| it.strip_prefix("Bearer "))
            .is_some_and(|given| given.as_bytes().ct_eq(self.secret.as_bytes()).into())
    }

    /// A browser never sends what follows `#`, so the secret is in no proxy's log and in no referrer.
    pub(crate) fn path_of(&self, id: &str) -> String {
        format!("/{id}#{}", self.secret)
    }

    pub(crate) fn new_ticket(&mut self, id: &str) -> String {
        let ticket = format!("/open/{}", self.inbox.new_secret());
        self.tickets.insert(ticket.clone(), (id.to_owned(), self.inbox.now()));
        ticket
    }

    /// Gives the path that it leads to.
    pub(crate) fn use_ticket(&mut self, ticket: &str) -> Option<String> {
        let (id, made_at) = self.tickets.remove(ticket)?;
        (self.inbox.now() < made_at + TICKET_MS).then(|| self.path_of(&id))
    }
}

pub(crate) fn loopback(port: u16) -> String {
    format!("http://127.0.0.1:{port}")
}
