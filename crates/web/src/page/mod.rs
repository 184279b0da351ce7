//! One form while pages have it open. Every change is saved before it is answered, so a server holds nothing to lose.

mod reading;

use askform_core::{Answers, Changes, Edit, Ending, Lang, Place, Slot, Undo, joined};
use askform_session::{ClosedBy, Closing, Entry, Inbox, Session, StoreError, Viewer};
use askform_tools::Status;
use askform_tui::transcript;

use crate::html::{Markup, Unmeasured, styled};
use crate::outline::outline;
use crate::snapshot::snapshot;
use crate::wire::{Action, EndedView, Exchange, Html, Opened, Outcome, Snapshot};

const RECAP_COLUMNS: usize = 100_000;

pub(crate) struct PageForm {
    viewer: Viewer,
    entry: Entry,
    inbox: Inbox,
    lang: Lang,
    markup: Markup,
    /// Counts up whenever the answers differ from these.
    version: (u32, Answers),
    undo: Undo,
    before_line: Option<Answers>,
}

impl PageForm {
    pub(crate) fn new(entry: Entry, inbox: Inbox, lang: Lang) -> Result<Self, StoreError> {
        let viewer = Viewer::open(entry.clone(), lang, None)?;
        let markup = Markup::new(&entry.id, viewer.form().sheet().form().flow.markdown, lang);
        // A page that has seen another server's snapshot must not take it for this one's.
        let version = (inbox.system().random() / 2, viewer.form().sheet().answers().clone());
        Ok(Self { viewer, entry, inbox, lang, markup, version, undo: Undo::default(), before_line: None })
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.entry.has_ended()
    }

    pub(crate) fn open(&mut self) -> Opened {
        self.viewer.form_mut().refresh();
        self.viewer.draft().sheet.set_secrets(Vec::new());
        self.markup.start_response();
        let gone =
            if self.entry.is_orphan() { format!(" · {}", self.lang.text("inbox.goneNotice")) } else { String::new() };
        let asker = self.entry.info.asker() + &gone;
        let mut outline = outline(self.viewer.form().sheet(), asker, self.lang, &mut self.markup);
        if self.entry.hands_over_draft() {
            outline.decline_question.extend([" ", self.lang.text("page.draftGoesAlong")]);
        }
        Opened { outline, snapshot: self.snapshot() }
    }

    pub(crate) fn exchange(&mut self, Exchange { seen, actions, secrets }: Exchange) -> Outcome {
        self.viewer.form_mut().refresh();
        let mut outcome = Outcome { was_stale: self.version() != seen, ..Outcome::default() };
        let (is_poll, mut ending) = (actions.is_empty(), None);
        self.viewer.draft().sheet.set_secrets(secrets);
        for action in actions {
            match self.act(action) {
                Ok(ends) => ending = ends.or(ending),
                Err(reason) => outcome.notice = reason.or(outcome.notice),
            }
        }
        let (had_warning, made) = (self.viewer.form().warning().is_some(), self.version());
        if !is_poll || had_warning {
            self.viewer.save();
        }
        outcome.was_stale |= self.version() != made;
        let ended_here = ending.is_some_and(|ending| self.end(ending, &mut outcome));
        outcome.ending = self.ended(ended_here);
        outcome.snapshot = (!is_poll || had_warning || outcome.was_stale).then(|| self.snapshot());
        outcome
    }

    pub(crate) fn attach(&mut self, (question, name, bytes): (usize, &str, &[u8]), seen: Option<u32>) -> Outcome {
        self.viewer.form_mut().refresh();
        let was_stale = Some(self.version()) != seen;
        let notice =
            self.viewer.form_mut().attach_image(question, name, bytes).err().map(|it| it.explain(name, self.lang));
        self.viewer.save();
        Outcome { notice, was_stale, snapshot: Some(self.snapshot()), ..Outcome::default() }
    }

    fn act(&mut self, action: Action) -> Result<Option<Ending>, Option<String>> {
        let sheet = self.viewer.form().sheet();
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
            Action::Undo => return self.undo.take_back(&mut self.viewer.draft().sheet, None).map(|_| None).ok_or(None),
            Action::StartLine => {
                self.before_line = Some(sheet.answers().clone());
                return Ok(None);
            }
            Action::TakeBackLine => {
                Edit::Restore { changes: Changes::of_marks(sheet.answers(), &self.before_line.take().ok_or(None)?) }
            }
            Action::Edit { edit } => edit,
        };
        let sheet = &mut self.viewer.draft().sheet;
        // Any other edit is taken back by pressing its control again.
        let made = if edit.is_shortcut() {
            self.undo.edit(sheet, &edit, Place::default()).map(drop)
        } else {
            sheet.edit(&edit)
        };
        made.map(|()| None).map_err(|refusal| refusal.problem().map(|problem| problem.explain(self.lang)))
    }

    /// True if this has ended the form. What the user has not seen is never submitted.
    fn end(&mut self, ending: Ending, outcome: &mut Outcome) -> bool {
        let problem = self.viewer.form().sheet().first_problem().filter(|_| ending == Ending::Submitted);
        if outcome.was_stale && ending != Ending::Cancelled {
            outcome.notice = Some(self.lang.text("page.changed").to_owned());
        } else if let Some((question, _)) = problem {
            outcome.blocked_by = Some(question);
        } else if outcome.notice.is_some() {
            // An action before it was refused, so the form is not as the user last saw it.
        } else {
            let closed = self.viewer.send(Closing::Ended(ending)).ok();
            let ended_here = closed.as_ref().is_some_and(|closed| closed.by == ClosedBy::ThisSurface);
            outcome.notice = closed.map_or_else(|| self.viewer.draft().notice.take(), |closed| closed.notice);
            return ended_here;
        }
        false
    }

    fn ended(&self, ended_here: bool) -> Option<EndedView> {
        let ending = self.entry.ending().ok().flatten()?;
        let message = match (ended_here, ending.status) {
            (true, Status::Submitted) => "page.sent",
            (true, Status::Chat) => "page.chatting",
            (true, _) if self.entry.hands_over_draft() && !self.viewer.form().sheet().work().is_empty() => {
                "page.declinedWithDraft"
            }
            (true, _) => "page.declined",
            (false, _) if ending.is_answer() => "notice.answeredElsewhere",
            (false, _) => "notice.closedElsewhere",
        };
        let lines = self
            .entry
            .past_form()
            .map_or_else(|_| Vec::new(), |it| transcript::past_form(&Unmeasured, self.lang, it, RECAP_COLUMNS));
        let recap = Html(lines.iter().map(|line| format!("<div>{}</div>", styled(line))).collect::<Vec<_>>().concat());
        Some(EndedView {
            message: self.lang.text(message).to_owned(),
            is_answer: ending.is_answer(),
            recap,
            waiting: 0,
        })
    }

    fn version(&mut self) -> u32 {
        let answers = self.viewer.form().sheet().answers();
        if self.version.1 != *answers {
            self.version = (self.version.0 + 1, answers.clone());
        }
        self.version.0
    }

    fn snapshot(&mut self) -> Snapshot {
        let warning = self.viewer.form().warning().map(str::to_owned);
        Snapshot {
            version: self.version(),
            can_undo: self.undo.has_shortcut(),
            warning,
            ..snapshot(self.viewer.form().sheet(), self.lang)
        }
    }
}
