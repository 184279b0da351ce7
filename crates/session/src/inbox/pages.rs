//! The page's lasting address, and where pages are served.

use serde::{Deserialize, Serialize};

use super::folder::{Inbox, StoreError};
use super::process::Process;
use crate::system::{PAGE_SECRET_FILE, WriteMode};

const PORT_FILE: &str = "page/port.json";
const SERVED: &str = "page/served";
/// Stands in the place of a form's id, for a server of the whole inbox.
const WHOLE_INBOX: &str = "inbox";

#[derive(Serialize, Deserialize)]
struct Secret {
    secret: String,
}

#[derive(Serialize, Deserialize)]
struct Port {
    port: u16,
}

/// `page/served/ID-PORT`
#[derive(Serialize, Deserialize)]
struct Served {
    process: Process,
    origin: String,
}

impl Inbox {
    /// 128 random bits.
    pub fn new_secret(&self) -> String {
        [0; 4].map(|_| format!("{:08x}", self.system.random())).concat()
    }

    pub fn stored_page_secret(&self) -> Result<Option<String>, StoreError> {
        match self.read(PAGE_SECRET_FILE)? {
            Some(Secret { secret }) if secret.len() < 32 || !secret.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                Err(self.damaged(PAGE_SECRET_FILE, &"it holds no secret"))
            }
            stored => Ok(stored.map(|stored| stored.secret)),
        }
    }

    /// The secret of every server of this state folder. The first one makes it.
    pub fn page_secret(&self) -> Result<String, StoreError> {
        if let Some(secret) = self.stored_page_secret()? {
            return Ok(secret);
        }
        let secret = self.new_secret();
        self.write(PAGE_SECRET_FILE, &Secret { secret: secret.clone() }, WriteMode::CreateSynced)?;
        // Another server may have been quicker.
        Ok(self.stored_page_secret()?.unwrap_or(secret))
    }

    /// Signs every browser out, also of the servers that are running.
    pub fn renew_page_secret(&self) -> Result<(), StoreError> {
        self.replace(PAGE_SECRET_FILE, &Secret { secret: self.new_secret() })?;
        self.sync(&[PAGE_SECRET_FILE.to_owned()])
    }

    /// The port that is kept for `askform web`, once that has run.
    pub fn lasting_port(&self) -> Option<u16> {
        self.read::<Port>(PORT_FILE).ok()?.map(|stored| stored.port)
    }

    pub fn keep_port(&self, port: u16) -> Result<(), StoreError> {
        self.replace(PORT_FILE, &Port { port })
    }

    /// Says that this process serves a form, or with an empty `id` the whole inbox. A page works without it.
    pub fn note_page(&self, id: &str, port: u16, origin: &str) {
        let name = format!("{SERVED}/{}-{port}", if id.is_empty() { WHOLE_INBOX } else { id });
        self.sweep_pages();
        let _ = self.replace(&name, &Served { process: self.live_process(), origin: origin.to_owned() });
    }

    /// An address of this form that holds no secret, while a page is served. One that a phone can reach comes first.
    pub fn page_address(&self, id: &str) -> Option<String> {
        let pages = self.pages().into_iter().filter(|(served, _)| served == id || served == WHOLE_INBOX);
        let origins = pages.filter_map(|(served, port)| self.live_origin(&served, port));
        Some(format!("{}/{id}", origins.max_by_key(|origin| origin.starts_with("https:"))?))
    }

    /// The ports on which a form that still waits has been open, and whose server has gone. A browser may hold text for it.
    pub fn abandoned_ports(&self) -> Vec<u16> {
        self.sweep_pages();
        let pages = self.pages().into_iter();
        pages.filter(|(id, port)| self.live_origin(id, *port).is_none()).map(|(_, port)| port).collect()
    }

    fn pages(&self) -> Vec<(String, u16)> {
        let names = self.names(SERVED).unwrap_or_default();
        names
            .iter()
            .filter_map(|name| name.split_once('-'))
            .filter_map(|(id, port)| Some((id.into(), port.parse().ok()?)))
            .collect()
    }

    fn live_origin(&self, id: &str, port: u16) -> Option<String> {
        let Served { process, origin } = self.read(&format!("{SERVED}/{id}-{port}")).ok()??;
        self.is_running(&process).then_some(origin)
    }

    fn sweep_pages(&self) {
        for (id, port) in self.pages() {
            let is_over = match &*id {
                WHOLE_INBOX => self.live_origin(&id, port).is_none(),
                _ => self.entry(&id).is_ok_and(|entry| entry.is_none_or(|entry| entry.has_ended())),
            };
            if is_over {
                let _ = self.remove(&format!("{SERVED}/{id}-{port}"));
            }
        }
    }
}
