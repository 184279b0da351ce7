//! One form while pages have it open. Every change is saved before it is answered, so a server holds nothing to lose.

mod reading;
mod version;

use std::collections::BTreeMap;

use askform_core::{Answers, Changes, Edit, EditId, Ending, Lang, Place, Sheet, Slot, Undo, Writer};
use askform_session::{Closing, DeliveryState, Entry, Inbox, Session, StoreError, Viewer, Waiting};
use askform_tools::Status;
use askform_tui::transcript;

use self::version::Version;
use crate::html::{Markup, Unmeasured, styled};
use crate::outline::outline;
use crate::snapshot::snapshot;
use crate::wire::{Action, EndedView, Exchange, Html, Numbered, Opened, Outcome, Snapshot};

const RECAP_COLUMNS: usize = 100_000;

pub(crate) struct PageForm {
    viewer: Viewer,
    entry: Entry,
    inbox: Inbox,
    lang: Lang,
    markup: Markup,
    version: Version,
    /// How many images each tab has sent.
    uploads: BTreeMap<Writer, u32>,
    undo: Undo,
    before_line: Option<Answers>,
}

impl PageForm {
    pub(crate) fn new(entry: Entry, inbox: Inbox, lang: Lang) -> Result<Self, StoreError> {
        let viewer = Viewer::open(entry.clone(), lang, None)?;
        let markup = Markup::new(&entry.id, viewer.form().sheet().form().flow.markdown, lang);
        let version = Version::new(inbox.system().random(), viewer.form().sheet().answers());
        Ok(Self {
            viewer,
            entry,
            inbox,
            lang,
            markup,
            version,
            uploads: BTreeMap::new(),
            undo: Undo::default(),
            before_line: None,
        })
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.entry.has_ended()
    }

    pub(crate) fn open(&mut self) -> Opened {
        self.refresh();
        self.viewer.draft().sheet.set_secrets(Vec::new());
        self.markup.start_response();
        let gone =
            if self.entry.is_orphan() { format!(" · {}", self.lang.text("inbox.goneNotice")) } else { String::new() };
        let damage = self.entry.ending().err().filter(|error| matches!(error, StoreError::Damaged { .. }));
        let damage =
            damage.map(|error| format!(" · {}", self.lang.fill("status.answerDamaged", &[("reason", &error)])));
        let asker = self.entry.info.asker() + &gone + &damage.unwrap_or_default();
        let mut outline = outline(self.viewer.form().sheet(), asker, self.lang, &mut self.markup);
        if self.entry.hands_over_draft() {
            outline.decline_question.extend([" ", self.lang.text("page.draftGoesAlong")]);
        }
        Opened { outline, snapshot: self.snapshot(), now: self.now() }
    }

    pub(crate) fn exchange(&mut self, Exchange { seen, writer, actions, secrets }: Exchange) -> Outcome {
        self.refresh();
        let (mut outcome, is_poll, had_warning) =
            (Outcome::default(), actions.is_empty(), self.viewer.form().warning().is_some());
        self.viewer.draft().sheet.set_secrets(secrets);
        for Numbered { writer, seq, at, action } in actions {
            let id = EditId { at, writer, seq };
            if !self.viewer.edits().has(id) {
                self.take(id, action, &mut outcome);
            }
        }
        if self.viewer.is_behind() || had_warning {
            self.save();
        }
        outcome.is_saved = self.viewer.form().warning().is_none();
        (outcome.ending, outcome.now) = (self.ended(writer), self.now());
        outcome.snapshot = (!is_poll || had_warning || self.version.current != seen).then(|| self.snapshot());
        outcome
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
        Outcome { notice, snapshot: Some(self.snapshot()), now: self.now(), ..Outcome::default() }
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

    fn take(&mut self, id: EditId, action: Action, outcome: &mut Outcome) {
        let mut made = self.viewer.form().sheet().clone();
        let ending = match action {
            Action::Submit { seen } => Some((Ending::Submitted, Some(seen))),
            Action::Chat { question, seen } if question < made.form().questions.len() => {
                Some((Ending::Chat(question), Some(seen)))
            }
            Action::Decline => Some((Ending::Cancelled, None)),
            _ => None,
        };
        let base = if let Action::Type { base, .. } = &action { base.clone() } else { String::new() };
        let edit = self.act(&mut made, action).unwrap_or_else(|reason| {
            outcome.notice = Some(reason);
            None
        });
        // Even an action that changes nothing is counted, so that it has no second chance.
        self.viewer.take_late(id, (edit.as_ref(), &base), made.answers());
        self.version.note(Some(id.writer), self.viewer.form().sheet().answers());
        if let Some((ending, seen)) = ending {
            self.end(id.writer, ending, seen, outcome);
        }
    }

    /// Gives the edit that it has made, or why the user cannot make that.
    fn act(&mut self, sheet: &mut Sheet, action: Action) -> Result<Option<Edit>, String> {
        let edit = match action {
            // Only the server names an image's file, and a page has no drafts or program's answers to give.
            Action::Submit { .. }
            | Action::Chat { .. }
            | Action::Decline
            | Action::Type { slot: Slot::Images(_), .. }
            | Action::Edit { edit: Edit::Write { .. } | Edit::Give { .. } | Edit::Restore { .. } } => return Ok(None),
            Action::Type { slot, text, .. } => Edit::Write { slot, text },
            Action::Detach { question, image } => sheet.without_image(question, &image),
            Action::SendAgain { question, comment } => {
                let round = sheet.form().questions.get(question).and_then(|it| it.document.as_ref()?.round());
                // It adds to whatever text is there, so it has no base to differ from.
                if let Some((slot, text)) =
                    round.and_then(|round| sheet.to_send_again(question, round.comments.get(comment)?))
                {
                    let _ = sheet.edit(&Edit::Write { slot, text });
                }
                return Ok(None);
            }
            Action::Undo => {
                self.undo.take_back(sheet, None);
                return Ok(None);
            }
            Action::StartLine => {
                self.before_line = Some(sheet.answers().clone());
                return Ok(None);
            }
            Action::TakeBackLine => match self.before_line.take() {
                Some(before) => Edit::Restore { changes: Changes::of_marks(sheet.answers(), &before) },
                None => return Ok(None),
            },
            Action::Edit { edit } => edit,
        };
        // Any other edit is taken back by pressing its control again.
        let made = if edit.is_shortcut() {
            self.undo.edit(sheet, &edit, Place::default()).map(drop)
        } else {
            sheet.edit(&edit)
        };
        match made {
            Ok(()) => Ok(Some(edit).filter(|edit| !matches!(edit, Edit::Write { slot: Slot::Images(_), .. }))),
            Err(refusal) => refusal.problem().map_or(Ok(None), |problem| Err(problem.explain(self.lang))),
        }
    }

    /// What the user has not seen is never submitted.
    fn end(&mut self, tab: Writer, ending: Ending, seen: Option<u32>, outcome: &mut Outcome) {
        let problem = self.viewer.form().sheet().first_problem().filter(|_| ending == Ending::Submitted);
        if seen.is_some_and(|seen| !self.version.is_known_to(tab, seen)) {
            outcome.notice = Some(self.lang.text("status.changed").to_owned());
        } else if let Some((question, _)) = problem {
            outcome.blocked_by = Some(question);
        } else if outcome.notice.is_some() {
            // An action before it was refused, so the form is not as the user last saw it.
        } else if self.viewer.send_for(Some(tab), Closing::Ended(ending)).is_err() {
            outcome.notice = self.viewer.draft().notice.take();
        }
        self.version.note(None, self.viewer.form().sheet().answers());
    }

    fn ended(&self, tab: Writer) -> Option<EndedView> {
        let ending = self.entry.ending().ok().flatten()?;
        let (ended_here, delivery) = (ending.by == Some(tab), self.entry.delivery());
        // Its sync may have failed, or been cut short.
        if ended_here && self.entry.sync_ending().is_err() {
            return None;
        }
        let message = match (ended_here, ending.status) {
            (true, Status::Submitted | Status::Chat) if delivery == DeliveryState::AskerGone => "notice.keptFor",
            (true, Status::Submitted) => "page.sent",
            (true, Status::Chat) => "page.chatting",
            (true, _) if self.entry.hands_over_draft() && !self.viewer.form().sheet().work().is_empty() => {
                "page.declinedWithDraft"
            }
            (true, _) => "page.declined",
            (false, _) => ending.message_elsewhere(),
        };
        let is_said =
            ended_here && (delivery != DeliveryState::Owed || self.entry.info.origin.waiting != Waiting::Deferred);
        let lines = self.entry.past_form().map_or_else(
            |error| transcript::error(&Unmeasured, &error.to_string(), true, RECAP_COLUMNS),
            |past| transcript::past_form(&Unmeasured, self.lang, past, RECAP_COLUMNS),
        );
        Some(EndedView {
            message: self.lang.fill(message, &[("asker", &self.entry.info.asker())]),
            is_answer: ending.is_answer(),
            delivery: (ending.is_answer() && !is_said).then(|| self.entry.describe(delivery, self.lang)),
            recap: Html(lines.iter().map(|line| format!("<div>{}</div>", styled(line))).collect::<Vec<_>>().concat()),
            waiting: 0,
            next: None,
        })
    }

    /// It is later than every edit that a tab has seen.
    fn now(&self) -> u64 {
        self.viewer.edits().time(self.inbox.now())
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            version: self.version.current,

            can_undo: self.undo.has_shortcut(),
            warning: self.viewer.form().warning().map(str::to_owned),
            ..snapshot(self.viewer.form().sheet(), self.lang)
        }
    }
}
