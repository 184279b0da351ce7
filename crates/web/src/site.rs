//! Who may ask for what. Every path starts with the run's secret, or is a ticket that leads there once:
//!
//! ```text
//! GET  /TICKET                        what a browser is opened with, since a command line can be read by others
//! GET  /SECRET/ and /SECRET/ID        the document, for the inbox or a form
//! GET  /SECRET/inbox.json?N           what the inbox's page lists, going on past N ended forms
//! GET  /SECRET/ID/form                the outline and a snapshot
//! POST /SECRET/ID/exchange            actions, for what has changed
//! POST /SECRET/ID/query               a filter, a preview, more lines
//! GET  /SECRET/ID/figure/N            an image or a mock-up that the form names
//! POST /SECRET/ID/image/Q/TAB/N?NAME  attaches the tab's Nth image
//! GET  /SECRET/ID/image/Q?PATH        one that is attached
//! ```

use std::collections::{BTreeMap, BTreeSet};

use askform_core::Lang;
use askform_session::{Entry, Inbox, Lister, Listing, StoreError, Waiting};
use askform_tools::has_too_many_values;
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use subtle::ConstantTimeEq;

use crate::http::{Head, MAX_BODY_BYTES, Response};
use crate::invitation::Invitation;
use crate::page::PageForm;
use crate::{assets, inbox};

/// Long enough for a browser to start.
const TICKET_MS: u64 = 120_000;
/// A tab that is out of sight may look only once a minute.
const TAB_SILENCE_MS: u64 = 90_000;
/// The inbox's page does not come forward for a form, so it counts only while it looks as often as a tab in view.
const LIST_SILENCE_MS: u64 = 3000;

pub struct Site {
    pub lang: Lang,
    inbox: Inbox,
    lister: Lister,
    listing: Result<Listing, StoreError>,
    secret: String,
    /// Whether it serves the whole inbox, and not only the forms that are shared.
    shows_inbox: bool,
    shared: BTreeSet<String>,
    forms: BTreeMap<String, PageForm>,
    /// By their paths: the id that each leads to, and when it was made.
    tickets: BTreeMap<String, (String, u64)>,
    /// The id of the form that a tab last showed, which is empty for the inbox's page, and when.
    last_look: Option<(String, u64)>,
}

impl Site {
    /// `secret` is random, and fit for a path.
    pub fn new(inbox: Inbox, secret: String, shows_inbox: bool) -> Self {
        let (shared, forms, tickets) = Default::default();
        let (lister, listing) = (Lister::new(inbox.clone()), Ok(Listing::default()));
        Self {
            lang: Lang::default(),
            inbox,
            lister,
            listing,
            secret,
            shows_inbox,
            shared,
            forms,
            tickets,
            last_look: None,
        }
    }

    /// Serves this form, even if it is its asker's alone.
    pub fn share(&mut self, id: &str) {
        self.shared.insert(id.to_owned());
    }

    /// Whether some page may still have to learn how its form has ended.
    pub fn has_visitors(&self) -> bool {
        !self.forms.is_empty()
    }

    /// Whether a tab is open, on the inbox's page or on a form that still waits, and so will lead to any other.
    pub fn has_open_tab(&self) -> bool {
        let waits = |id: &str| self.inbox.entry(id).ok().flatten().is_some_and(|entry| !entry.has_ended());
        self.last_look.as_ref().is_some_and(|(id, at)| {
            let silence = self.inbox.now().saturating_sub(*at);
            if id.is_empty() { silence < LIST_SILENCE_MS } else { silence < TAB_SILENCE_MS && waits(id) }
        })
    }

    /// An empty `id` leads to the inbox's page.
    pub fn invite(
        &mut self,
        port: u16,
        id: &str,
        is_mac: bool,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Invitation {
        let ticket = format!("/{}", [0; 4].map(|_| format!("{:08x}", self.inbox.system().random())).concat());
        let made = (id.to_owned(), self.inbox.now());
        self.last_look = Some(made.clone());
        self.tickets.insert(ticket.clone(), made);
        let [address, ticket] = [self.path_of(id), ticket].map(|path| format!("http://127.0.0.1:{port}{path}"));
        Invitation::new(&address, &ticket, port, self.lang, is_mac, &variable)
    }

    fn path_of(&self, id: &str) -> String {
        format!("/{}/{id}", self.secret)
    }

    /// Whether a request's body is worth reading, up to [`MAX_BODY_BYTES`].
    pub fn admit(&self, head: &Head) -> Result<(), Response> {
        let given = head.target.split('/').nth(1).filter(|_| head.target.starts_with('/')).unwrap_or("");
        // It takes as long wherever the first difference is.
        let has_secret = bool::from(given.as_bytes().ct_eq(self.secret.as_bytes()));
        let has_ticket = self.tickets.get(&head.target).is_some_and(|(_, at)| self.inbox.now() < at + TICKET_MS);
        if !head.is_for_loopback() || !head.is_from_own_page() || !(has_secret || has_ticket) {
            return Err(Response::refusal(403, "Open the address that askform showed in the terminal."));
        }
        match head.length.as_deref().map(str::parse::<usize>) {
            None | Some(Ok(..=MAX_BODY_BYTES)) => Ok(()),
            Some(_) => Err(Response::too_large()),
        }
    }

    pub fn respond(&mut self, head: &Head, body: &[u8]) -> Response {
        self.admit(head).and_then(|()| self.route(head, body)).unwrap_or_else(|refusal| refusal)
    }

    fn route(&mut self, head: &Head, body: &[u8]) -> Result<Response, Response> {
        if let Some((id, _)) = self.tickets.remove(&head.target) {
            return Ok(Response::redirect(self.path_of(&id)));
        }
        let (path, query) = head.target.split_once('?').unwrap_or((&head.target, ""));
        let query = percent_decode_str(query).decode_utf8_lossy();
        let number = |text: &str| text.parse::<usize>().map_err(|_| Response::not_found());
        let found = match (&*head.method, &path.split('/').skip(2).collect::<Vec<_>>()[..]) {
            ("GET", ["inbox.json"]) => {
                self.last_look = Some((String::new(), self.inbox.now()));
                self.lister.reach_past(query.parse().unwrap_or(0));
                self.list_if_stale();
                Some(Response::json(&inbox::list(&self.listing, self.lang, &|entry| self.shows(entry))))
            }
            ("GET", [name]) if name.contains('.') => assets::file(name),
            ("GET", [id]) => Some(assets::document(self.lang, id)),
            ("GET", [id, "form"]) => Some(Response::json(&self.form(id)?.open())),
            ("GET", [id, "figure", figure]) => self.form(id)?.figure(number(figure)?),
            ("GET", [id, "image", question]) => self.form(id)?.image(number(question)?, &query),
            ("POST", [id, "image", question, writer, count]) => {
                let upload = writer.parse().ok().zip(count.parse().ok()).ok_or_else(Response::not_found)?;
                Some(Response::json(&self.form(id)?.attach(upload, number(question)?, &query, body)))
            }
            ("POST", [id, "query"]) => self.form(id)?.answer(&parse(body)?),
            ("POST", [id, "exchange"]) => {
                let mut outcome = self.form(id)?.exchange(parse(body)?);
                self.last_look = Some(((*id).to_owned(), self.inbox.now()));
                if let Some(ending) = &mut outcome.ending {
                    if outcome.is_saved {
                        self.forms.remove(*id);
                    }
                    self.list_if_stale();
                    let waiting =
                        self.listing.as_ref().map(|it| inbox::waiting(it, self.lang, &|entry| self.shows(entry)));
                    let waiting = waiting.unwrap_or_default();
                    (ending.waiting, ending.next) = (waiting.len(), waiting.into_iter().next());
                }
                Some(Response::json(&outcome))
            }
            _ => None,
        };
        found.ok_or_else(Response::not_found)
    }

    fn list_if_stale(&mut self) {
        if self.lister.is_stale() {
            self.listing = self.lister.list();
        }
    }

    fn shows(&self, entry: &Entry) -> bool {
        self.shared.contains(&entry.id) || (self.shows_inbox && entry.info.origin.waiting != Waiting::Private)
    }

    fn form(&mut self, id: &str) -> Result<&mut PageForm, Response> {
        let unreadable = |error: StoreError| Response::refusal(422, &error.to_string());
        let entry = self.inbox.entry(id).map_err(unreadable)?;
        let Some(entry) = entry.filter(|entry| self.shows(entry)) else {
            // Its draft stays in memory, since an asker posts its form again if the state folder is deleted.
            return Err(Response::refusal(410, self.lang.text("page.gone")));
        };
        if !self.forms.contains_key(id) {
            self.forms.retain(|_, form| !form.has_ended());
            self.forms.insert(id.to_owned(), PageForm::new(entry, self.inbox.clone(), self.lang).map_err(unreadable)?);
        }
        self.forms.get_mut(id).ok_or_else(Response::not_found)
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Response> {
    if has_too_many_values(&String::from_utf8_lossy(body)) {
        return Err(Response::refusal(413, "The request holds more than 200,000 values."));
    }
    serde_json::from_slice(body).map_err(|error| Response::refusal(400, &error.to_string()))
}
