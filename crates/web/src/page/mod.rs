//! One form while pages have it open. Every change is saved before it is answered, so a server holds nothing to lose.

mod ending;
mod reading;
mod version;
mod version_1;

use std::collections::BTreeMap;
use std::sync::Arc;

use askform_core::{EditId, Ending, Lang, Writer};
use askform_session::{Closing, Entry, Inbox, Session, StoreError, Viewer};
use askform_tab::{Action, Exchange, Kept, Numbered, Start, State, Synced, Tab};
use serde::Deserialize;
use serde::de::Error;
use serde_json::Value;

use self::version::Version;
use crate::html::{Figure, Markup};
use crate::outline::outline;
use crate::wire::{Opened, Outcome, Outline};

pub(crate) struct PageForm {
    /// Some tab has learnt how it has ended, and has nothing left to save.
    pub has_told_ending: bool,
    viewer: Viewer,
    entry: Entry,
    inbox: Inbox,
    lang: Lang,
    markup: Markup,
    /// It is made at once, so that a tab which an earlier server has opened finds its figures.
    outline: Arc<Outline>,
    version: Version,
    /// How many images each tab has sent.
    uploads: BTreeMap<Writer, u32>,
}

impl PageForm {
    pub(crate) fn new(entry: Entry, inbox: Inbox, lang: Lang, secret: &str) -> Result<Self, StoreError> {
        let viewer = Viewer::open(entry.clone(), lang, None)?;
        let sheet = viewer.form().sheet();
        let mut markup = Markup::new(&entry.id, secret, sheet.form().flow.markdown, lang);
        let (outline, version) =
            (outline(sheet, &mut markup).into(), Version::new(inbox.system().random(), sheet.answers()));
        Ok(Self {
            has_told_ending: false,
            viewer,
            entry,
            inbox,
            lang,
            markup,
            outline,
            version,
            uploads: BTreeMap::new(),
        })
    }

    /// Their names let in whoever knows them, so they change with the secret.
    pub(crate) fn rename_figures(&mut self, secret: &str) {
        let sheet = self.viewer.form().sheet();
        self.markup = Markup::new(&self.entry.id, secret, sheet.form().flow.markdown, self.lang);
        self.outline = outline(sheet, &mut self.markup).into();
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.entry.has_ended()
    }

    pub(crate) fn open(&mut self) -> Opened {
        self.refresh();
        let (lang, ending) = (self.lang, self.ended(None));
        let notice = self.entry.notice(lang).filter(|_| ending.is_none());
        let damage = self.entry.ending().err().filter(|error| matches!(error, StoreError::Damaged { .. }));
        let damage = damage.map(|error| lang.fill("status.answerDamaged", &[("reason", &error)]));
        let declining = ["page.confirmDecline", "page.draftGoesAlong"].map(|key| lang.text(key));
        self.has_told_ending |= ending.is_some();

        let form = self.viewer.form().sheet().form().clone();
        let start = Start { flow: form.flow, form, state: self.state(), now: self.now() };
        Opened {
            asker: self.entry.info.asker_with_folder(&self.inbox.system().user_home()),
            remarks: notice.into_iter().chain(damage).collect(),
            decline_question: declining[..=usize::from(self.entry.hands_over_draft())].join(" "),
            outline: self.outline.clone(),
            view: Tab::open(start.clone(), 0, lang, start.now).view(),
            start,
            ending,
        }
    }

    pub(crate) fn exchange(&mut self, Exchange { seen, writer, actions, secrets }: Exchange) -> Outcome {
        let may_differ = !actions.is_empty() || self.viewer.form().warning().is_some();
        let mut synced = self.take_all(actions, secrets);
        let ending = self.ended(Some(writer));
        self.has_told_ending |= ending.is_some() && synced.is_saved;
        synced.state = (may_differ || ending.is_some() || self.version.current != seen).then(|| self.state());
        Outcome { synced, ending }
    }

    /// Takes what a browser has kept of an earlier tab, and says whether that is saved now.
    pub(crate) fn take_kept(&mut self, kept: &Value, opened_at: u64) -> serde_json::Result<bool> {
        let mut actions = match kept["version"].as_u64().and_then(|version| version.try_into().ok()) {
            Some(Kept::VERSION) => Kept::deserialize(kept)?.actions,
            Some(version_1::VERSION) => {
                self.refresh();
                version_1::Kept::deserialize(kept)?.numbered(opened_at, self.viewer.form().sheet().clone())
            }
            _ => return Err(Error::custom("it is from a newer version of askform")),
        };
        actions.retain(|it| !it.action.is_ending());
        Ok(self.take_all(actions, Vec::new()).is_saved)
    }

    /// `count` numbers the tab's images, so that one which is sent again is attached once.
    pub(crate) fn attach(&mut self, (tab, count): (Writer, u32), question: usize, name: &str, bytes: &[u8]) -> Outcome {
        self.refresh();
        let mut notice = None;
        if self.uploads.get(&tab) < Some(&count) {
            self.uploads.insert(tab, count);
            notice =
                self.viewer.form_mut().attach_image(question, name, bytes).err().map(|it| it.explain(name, self.lang));
            self.version.note(Some(tab), self.viewer.form().sheet().answers());
        }
        self.save();
        Outcome { synced: Synced { notice, state: Some(self.state()), is_saved: false, now: self.now() }, ending: None }
    }

    fn refresh(&mut self) {
        self.viewer.form_mut().refresh();
        self.version.note(None, self.viewer.form().sheet().answers());
    }

    /// Saving takes in what other surfaces have saved, too.
    fn save(&mut self) {
        self.viewer.save();
        self.version.note(None, self.viewer.form().sheet().answers());
    }

    fn take_all(&mut self, actions: Vec<Numbered>, secrets: Vec<(usize, String)>) -> Synced {
        self.refresh();
        let (mut notice, had_warning) = (None, self.viewer.form().warning().is_some());
        self.viewer.draft().sheet.set_secrets(secrets);
        for Numbered { writer, seq, at, action } in actions {
            let id = EditId { at, writer, seq };
            if !self.viewer.edits().has(id) {
                notice = self.take(id, &action, notice.is_some()).err().or(notice);
            }
        }
        if self.viewer.is_behind() || had_warning {
            self.save();
        }
        Synced { state: None, notice, is_saved: self.viewer.form().warning().is_none(), now: self.now() }
    }

    /// It fails with what the user is to be told. After one refusal the form is not as they last saw it, and does not end.
    fn take(&mut self, id: EditId, action: &Action, follows_refusal: bool) -> Result<(), String> {
        let mut made = self.viewer.form().sheet().clone();
        let (edit, base) = (action.make(&mut made), if let Action::Type { base, .. } = action { base } else { "" });
        // Even an action that changes nothing is counted, so that it has no second chance.
        self.viewer.take_late(id, (edit.as_ref().ok().and_then(Option::as_ref), base), made.answers());
        self.version.note(Some(id.writer), self.viewer.form().sheet().answers());
        if let Some(problem) = edit.err().and_then(askform_core::Refusal::problem) {
            return Err(problem.explain(self.lang));
        }
        match *action {
            _ if follows_refusal => Ok(()),
            Action::Submit { seen } => self.end(id.writer, Ending::Submitted, Some(seen)),
            Action::Chat { question, seen }
                if question.map_or(made.can_reply(), |it| it < made.form().questions.len()) =>
            {
                self.end(id.writer, Ending::Chat(question), Some(seen))
            }
            Action::Decline => self.end(id.writer, Ending::Cancelled, None),
            _ => Ok(()),
        }
    }

    /// What the user has not seen is never submitted.
    fn end(&mut self, tab: Writer, ending: Ending, seen: Option<u32>) -> Result<(), String> {
        let problem = self.viewer.form().sheet().first_problem().filter(|_| ending == Ending::Submitted);
        if seen.is_some_and(|seen| !self.version.is_known_to(tab, seen)) {
            return Err(self.lang.text("status.changed").to_owned());
        } else if let Some((_, problem)) = problem {
            return Err(problem.explain(self.lang));
        }
        let sent = self.viewer.send_for(Some(tab), Closing::Ended(ending));
        self.version.note(None, self.viewer.form().sheet().answers());
        sent.map(drop).map_err(|error| self.lang.fill("notice.notSent", &[("reason", &error)]))
    }

    /// It is later than every edit that a tab has seen.
    fn now(&self) -> u64 {
        self.viewer.edits().time(self.inbox.now())
    }

    fn state(&mut self) -> State {
        let (sheet, last) = (self.viewer.form().sheet(), self.last_sheet());
        let paths = sheet.all_images().chain(last.iter().flat_map(askform_core::Sheet::all_images));
        let picture = |path: &str| Some((path.to_owned(), self.markup.address(Figure::Attached(path.to_owned()))?));
        State {
            pictures: paths.filter_map(picture).collect(),
            version: self.version.current,
            work: sheet.work(),
            warning: self.viewer.form().warning().map(str::to_owned),
            last_work: last.map(|last| last.work()),
        }
    }
}
