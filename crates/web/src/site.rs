//! What is served where. The secret comes in a header, and only these need none:
//!
//! ```text
//! GET  / and /ID               the document, which is the same for every form, and the files that it loads
//! GET  /open/TICKET            leads to an address once. A browser is opened with it, since others can read a command line
//! GET  /ID/figure/NAME         an image or a mock-up. Its name is made with the secret, as a frame cannot send a header
//! ```
//!
//! The rest:
//!
//! ```text
//! GET  /inbox.json?N           what the inbox's page lists, going on past N ended forms
//! GET  /search.json?WORDS      the past decisions that have these words, as far as they have been searched
//! POST /ID/correct             gives the id of the form in which its answers can be corrected
//! GET  /ID/form                the outline, and what a tab starts with
//! POST /ID/exchange            actions, for what has changed
//! POST /ID/kept?TIME           what the browser has kept of a tab that was opened at that time
//! POST /ID/query               a preview, styled lines, the names in a folder
//! POST /ID/image/Q/TAB/N?NAME  attaches the tab's Nth image
//! ```

use std::collections::{BTreeMap, BTreeSet};

use askform_core::Lang;
use askform_session::{Entry, Inbox, Lister, Listing, Search, StoreError, Viewer, Waiting};
use askform_tools::has_too_many_values;
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;

use crate::access::{Access, PublicUrl, loopback};
use crate::http::{Head, LIMITS, Response};
use crate::invitation::Invitation;
use crate::page::PageForm;
use crate::wire::{EndedView, InboxList};
use crate::{assets, inbox};

/// A tab that is out of sight may look only once a minute.
const TAB_SILENCE_MS: u64 = 90_000;
/// The inbox's page does not come forward for a form, so it counts only while it looks as often as a tab in view.
const LIST_SILENCE_MS: u64 = 3000;
/// Past this many forms, those that have ended are closed.
const OPEN_FORMS: usize = 8;

pub struct Site {
    pub lang: Lang,
    inbox: Inbox,
    access: Access,
    lister: Lister,
    search: Option<Search>,
    listing: Result<Listing, StoreError>,
    /// Whether it serves the whole inbox, and not only the forms that are shared.
    shows_inbox: bool,
    shared: BTreeSet<String>,
    forms: BTreeMap<String, PageForm>,
    /// The id of the form that a tab last showed, which is empty for the inbox's page, and when.
    last_look: Option<(String, u64)>,
}

impl Site {
    pub fn new(inbox: Inbox, shows_inbox: bool) -> Self {
        let (lang, shared, forms, last_look) = Default::default();
        let (access, lister) = (Access::new(inbox.clone()), Lister::new(inbox.clone()));
        Self {
            lang,
            inbox,
            access,
            lister,
            search: None,
            listing: Ok(Listing::default()),
            shows_inbox,
            shared,
            forms,
            last_look,
        }
    }

    pub fn set_public_url(&mut self, url: Option<PublicUrl>) {
        self.access.public = url;
    }

    /// Serves this form, even if it is its asker's alone.
    pub fn share(&mut self, id: &str) {
        self.shared.insert(id.to_owned());
    }

    /// Says in the state folder that it serves this form, for a notification to lead there.
    pub fn announce(&self, port: u16, id: &str) {
        self.inbox.note_page(if self.shows_inbox { "" } else { id }, port, &self.access.origin(port));
    }

    /// Whether some page may still have to learn how its form has ended.
    pub fn has_visitors(&self) -> bool {
        self.forms.values().any(|form| !form.has_told_ending)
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
        self.renew_secret();
        self.announce(port, id);
        self.last_look = Some((id.to_owned(), self.inbox.now()));
        let [address, ticket] =
            [self.access.path_of(id), self.access.new_ticket(id)].map(|path| loopback(port) + &path);
        let mut invitation = Invitation::new(&address, &ticket, port, self.lang, is_mac, &variable);
        if self.access.public.is_some() {
            invitation.lines = vec![self.access.origin(port) + &self.access.path_of(id)];
        }
        invitation
    }

    fn renew_secret(&mut self) {
        if self.access.renew() {
            self.forms.values_mut().for_each(|form| form.rename_figures(&self.access.secret));
        }
    }

    /// The response, unless the request has shown the secret and its body is worth reading. Then it is [`Self::respond`]'s.
    pub fn admit(&mut self, head: &Head) -> Result<(), Response> {
        if !self.access.is_for_us(head) {
            return Err(Response::forbidden());
        }
        self.renew_secret();
        if let Some(response) = self.without_secret(head) {
            return Err(response.packed_for(head));
        }
        match head.length.as_deref().map(str::parse::<usize>) {
            _ if !self.access.has_secret(head) => Err(Response::forbidden()),
            Some(length) if !length.as_ref().is_ok_and(|&length| length <= LIMITS.body_bytes) => {
                Err(Response::too_large())
            }
            _ => Ok(()),
        }
    }

    fn without_secret(&mut self, head: &Head) -> Option<Response> {
        let (path, query) = head.target.split_once('?').unwrap_or((&head.target, ""));
        match (&*head.method, &path.split('/').collect::<Vec<_>>()[..]) {
            ("GET", ["", name]) if name.contains('.') => assets::file(name, query, head),
            ("GET", ["", _]) => Some(assets::document(self.lang)),
            ("GET", ["", "open", _]) => Some(Response::redirect(&self.access.use_ticket(path)?)),
            ("GET", ["", id, "figure", name]) => self.forms.get(*id)?.figure(name),
            _ => None,
        }
    }

    pub fn respond(&mut self, head: &Head, body: &[u8]) -> Response {
        let response = self.admit(head).and_then(|()| self.route(head, body));
        response.unwrap_or_else(|refusal| refusal).packed_for(head)
    }

    fn route(&mut self, head: &Head, body: &[u8]) -> Result<Response, Response> {
        let (path, query) = head.target.split_once('?').unwrap_or((&head.target, ""));
        let query = percent_decode_str(query).decode_utf8_lossy();
        Ok(match (&*head.method, &path.split('/').skip(1).collect::<Vec<_>>()[..]) {
            ("GET", ["inbox.json"]) => {
                self.last_look = Some((String::new(), self.inbox.now()));
                self.lister.reach_past(query.parse().unwrap_or(0));
                self.list_if_stale();
                Response::json(&inbox::list(&self.listing, self.lang, &|entry| self.shows(entry)))
            }
            ("GET", ["search.json"]) => {
                let found = self.search.get_or_insert_with(|| Search::new(self.inbox.clone(), self.lang)).step(&query);
                let list = inbox::list(&found, self.lang, &|entry| self.shows(entry));
                let is_searching = self.shows_inbox && found.is_ok_and(|found| found.has_more);
                Response::json(&InboxList { is_searching, has_more: false, waiting: None, ..list })
            }
            ("POST", [id, "correct"]) => {
                let sent =
                    self.inbox.entry(id).ok().flatten().filter(|it| self.shows(it)).ok_or_else(Response::not_found)?;
                let correction = Viewer::reopen(&sent, self.lang).map_err(|reason| Response::refusal(422, &reason))?;
                self.share(&correction.id);
                Response::json(&correction.id)
            }
            ("GET", [id, "form"]) => {
                let mut opened = self.form(id)?.open();
                match &mut opened.ending {
                    Some(ending) => self.add_next(ending),
                    None => self.inbox.note_page(id, head.port, &self.access.origin(head.port)),
                }
                Response::json(&opened)
            }
            ("POST", [id, "image", question, writer, count]) => {
                let upload = (number(writer)?, number(count)?);
                Response::json(&self.form(id)?.attach(upload, number(question)?, &query, body))
            }
            ("POST", [id, "query"]) => self.form(id)?.answer(&parse(body)?).ok_or_else(Response::not_found)?,
            ("POST", [id, "kept"]) => {
                let is_saved = self.form(id)?.take_kept(&parse(body)?, number(&query)?);
                Response::json(&is_saved.map_err(|error| Response::refusal(400, &error.to_string()))?)
            }
            ("POST", [id, "exchange"]) => {
                let mut outcome = self.form(id)?.exchange(parse(body)?);
                self.last_look = Some(((*id).to_owned(), self.inbox.now()));
                outcome.ending.iter_mut().for_each(|ending| self.add_next(ending));
                Response::json(&outcome)
            }
            _ => Response::not_found(),
        })
    }

    fn add_next(&mut self, ending: &mut EndedView) {
        self.list_if_stale();
        let waiting = self.listing.as_ref().map(|it| inbox::waiting(it, self.lang, &|entry| self.shows(entry)));
        let waiting = waiting.unwrap_or_default();
        (ending.waiting, ending.next) = (waiting.len(), waiting.into_iter().next());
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
            if self.forms.len() >= OPEN_FORMS {
                self.forms.retain(|_, form| !form.has_ended());
            }
            let form = PageForm::new(entry, self.inbox.clone(), self.lang, &self.access.secret).map_err(unreadable)?;
            self.forms.insert(id.to_owned(), form);
        }
        self.forms.get_mut(id).ok_or_else(Response::not_found)
    }
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T, Response> {
    text.parse().map_err(|_| Response::not_found())
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Response> {
    if has_too_many_values(&String::from_utf8_lossy(body)) {
        return Err(Response::refusal(413, "The request holds more than 200,000 values."));
    }
    serde_json::from_slice(body).map_err(|error| Response::refusal(400, &error.to_string()))
}
