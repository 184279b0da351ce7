//! One form while pages have it open. Every change is saved before it is answered, so a server holds nothing to lose.

mod reading;

use askform_contracts::Status;
use askform_contracts::internal::{Closing, Entry, Inbox, Session};
use askform_form::internal::{Edit, Slot, joined};
use askform_form::{Answers, Changes, Ending, Lang};

use crate::html::{Markup, Unmeasured, styled};
use crate::outline::outline;
use crate::snapshot::snapshot;
use crate::wire::{Action, Exchange, Farewell, Html, Opened, Outcome, Snapshot};

const RECAP_COLUMNS: usize = 100_000;

pub(crate) struct Visit {
    session: Session,
    entry: Entry,
    inbox: Inbox,
    lang: Lang,
    markup: Markup,
    /// Counts up whenever the answers differ from these.
    version: (u32, Answers),
    /// What takes back each shortcut, oldest first.
    undo: Vec<Changes>,
    before_run: Option<Answers>,
}

impl Visit {
    pub(crate) fn new(entry: Entry, inbox: Inbox, lang: Lang) -> Result<Self, String> {
        let session = Session::attach(entry.clone(), lang)?;
        let markup = Markup::new(&entry.id, session.sheet().form().flow.markdown, lang);
        // A page that has seen another visit's snapshot must not take it for this one's.
        let version = (inbox.system().random() / 2, session.sheet().answers().clone());
        Ok(Self { session, entry, inbox, lang, markup, version, undo: Vec::new(), before_run: None })
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.entry.has_ended()
    }

    pub(crate) fn open(&mut self) -> Opened {
        self.session.refresh();
        self.session.set_secrets(Vec::new());
        self.markup.start_response();
        let gone =
            if self.entry.is_orphan() { format!(" · {}", self.lang.text("inbox.goneNotice")) } else { String::new() };
        let names = (self.session.title(), self.entry.cover.asker() + &gone);
        let mut outline = outline(self.session.sheet(), names, self.lang, &mut self.markup);
        if self.entry.hands_over_draft() {
            outline.decline_question.extend([" ", self.lang.text("page.draftGoesAlong")]);
        }
        Opened { outline, snapshot: self.snapshot() }
    }

    pub(crate) fn exchange(&mut self, Exchange { seen, actions, secrets }: Exchange) -> Outcome {
        self.session.refresh();
        let mut outcome = Outcome { was_stale: self.version() != seen, ..Outcome::default() };
        let (is_poll, mut ending) = (actions.is_empty(), None);
        self.session.set_secrets(secrets);
        for action in actions {
            match self.act(action) {
                Ok(ends) => ending = ends.or(ending),
                Err(reason) => outcome.notice = reason.or(outcome.notice),
            }
        }
        let (had_warning, made) = (self.session.warning().is_some(), self.version());
        if !is_poll || had_warning {
            self.session.save();
        }
        outcome.was_stale |= self.version() != made;
        let ended_here = ending.is_some_and(|ending| self.end(ending, &mut outcome));
        outcome.ending = self.farewell(ended_here);
        outcome.snapshot = (!is_poll || had_warning || outcome.was_stale).then(|| self.snapshot());
        outcome
    }

    pub(crate) fn attach(&mut self, (question, name, bytes): (usize, &str, &[u8]), seen: Option<u32>) -> Outcome {
        self.session.refresh();
        let was_stale = Some(self.version()) != seen;
        let notice = self.session.attach_image(question, name, bytes).err();
        self.session.save();
        Outcome { notice, was_stale, snapshot: Some(self.snapshot()), ..Outcome::default() }
    }

    fn act(&mut self, action: Action) -> Result<Option<Ending>, Option<String>> {
        let sheet = self.session.sheet();
        let edit = match action {
            Action::Submit => return Ok(Some(Ending::Submitted)),
            Action::Decline => return Ok(Some(Ending::Cancelled)),
            Action::Chat { question } if question < sheet.form().questions.len() => {
                return Ok(Some(Ending::Chat(question)));
            }
            // Only the server names an image's file, and a page has no drafts or program's answers to give.
            Action::Chat { .. }
            | Action::Type { slot: Slot::Images(_), .. }
            | Action::Edit { edit: Edit::Write { .. } | Edit::Give { .. } | Edit::Restore { .. } } => return Err(None),
            Action::Type { slot, .. } if !sheet.has_slot(slot) => return Err(None),
            Action::Type { slot, text, .. } if sheet.is_secret(slot) => Edit::Write { slot, text },
            Action::Type { slot, base, text } => {
                // The user may have typed on before the page had heard that two texts were joined.
                let theirs = sheet.text(slot).strip_suffix(&format!("\n{base}")).filter(|_| !base.is_empty());
                Edit::Write {
                    slot,
                    text: theirs
                        .map_or_else(|| joined(&base, sheet.text(slot), &text), |theirs| format!("{theirs}\n{text}")),
                }
            }
            Action::Detach { question, image } => sheet.without_image(question, &image),
            Action::Undo => sheet.without_shortcut(self.undo.pop().ok_or(None)?),
            Action::StartRun => {
                self.before_run = Some(sheet.answers().clone());
                return Ok(None);
            }
            Action::TakeBackRun => {
                Edit::Restore { changes: Changes::of_marks(sheet.answers(), &self.before_run.take().ok_or(None)?) }
            }
            Action::Edit { edit } => edit,
        };
        let before = sheet.answers().clone();
        if let Err(refusal) = self.session.edit(&edit) {
            let problem = edit.question().zip(refusal.problem());
            return Err(problem.map(|(question, problem)| self.session.sheet().explain(question, problem, self.lang)));
        }
        if matches!(edit, Edit::AcceptRest | Edit::Delegate { .. } | Edit::DelegateRest) {
            self.undo.push(Changes::of_marks(self.session.sheet().answers(), &before));
        }
        Ok(None)
    }

    /// True if this has ended the form. What the user has not seen is never submitted.
    fn end(&mut self, ending: Ending, outcome: &mut Outcome) -> bool {
        let problem = self.session.sheet().first_problem().filter(|_| ending == Ending::Submitted);
        if outcome.was_stale && ending != Ending::Cancelled {
            outcome.notice = Some(self.lang.text("page.changed").to_owned());
        } else if let Some((question, _)) = problem {
            outcome.blocked_by = Some(question);
        } else if outcome.notice.is_some() {
            // An action before it was refused, so the form is not as the user last saw it.
        } else {
            let sent = self.session.send(Closing::Ended(ending));
            let ended_here = sent.as_ref().is_ok_and(|closed| !closed.was_elsewhere);
            outcome.notice = sent.map_or_else(Some, |closed| closed.notice);
            return ended_here;
        }
        false
    }

    fn farewell(&self, ended_here: bool) -> Option<Farewell> {
        let ending = self.entry.ending().ok().flatten()?;
        let message = match (ended_here, ending.status) {
            (true, Status::Submitted) => "page.sent",
            (true, Status::Chat) => "page.chatting",
            (true, _) if self.entry.hands_over_draft() && !self.session.sheet().work().is_empty() => {
                "page.declinedWithDraft"
            }
            (true, _) => "page.declined",
            (false, _) if ending.is_answer() => "notice.answeredElsewhere",
            (false, _) => "notice.closedElsewhere",
        };
        let lines = self.entry.reading(&Unmeasured, self.lang, RECAP_COLUMNS).unwrap_or_default();
        let recap = Html(lines.iter().map(|line| format!("<div>{}</div>", styled(line))).collect::<Vec<_>>().concat());
        Some(Farewell { message: self.lang.text(message).to_owned(), is_answer: ending.is_answer(), recap, waiting: 0 })
    }

    fn version(&mut self) -> u32 {
        let answers = self.session.sheet().answers();
        if self.version.1 != *answers {
            self.version = (self.version.0 + 1, answers.clone());
        }
        self.version.0
    }

    fn snapshot(&mut self) -> Snapshot {
        let warning = self.session.warning().map(str::to_owned);
        Snapshot {
            version: self.version(),
            can_undo: !self.undo.is_empty(),
            warning,
            ..snapshot(self.session.sheet(), self.lang)
        }
    }
}
