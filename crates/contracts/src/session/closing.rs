//! The ways in which a session ends. If the form has ended somewhere else first, that ending stands.

use askform_form::{Ending, Lang, Place, Sheet};
use serde_json::Value;

use super::Session;
use super::stage::Stage;
use crate::details::Status;
use crate::drafts::Record;
use crate::inbox::{Ended, Entry, Fault, Waiting};
use crate::rejection::Rejection;
use crate::remote::answer_sheet;
use crate::tools::Reply;

#[derive(Clone)]
pub enum Closing {
    Ended(Ending),
    /// As [`Ending::Cancelled`], with this text for the model.
    Declined(&'static str),
    /// A program has answered it, with the sheet from [`Session::answer`].
    Answered(Box<Sheet>),
    Failed(Rejection),
}

pub struct Closed {
    pub reply: Reply,
    /// The answers that the reply was made from.
    pub answers: Sheet,
    /// For the host's own session.
    pub records: Vec<Record>,
    /// Another surface ended the form first, and the reply is its own.
    pub was_elsewhere: bool,
    /// What the user should know now that the form is gone.
    pub notice: Option<String>,
}

impl Session {
    /// Checks a program's answers. The draft has no part in them.
    pub fn answer(&self, answers: &Value) -> Result<Closing, String> {
        Ok(Closing::Answered(Box::new(answer_sheet(self.sheet().blank(), answers)?)))
    }

    /// Whether this closing only puts the form away. A surface that is taken away has decided nothing.
    pub fn is_left_by(&mut self, closing: &Closing) -> bool {
        let is_leaving = match closing {
            Closing::Ended(Ending::Cancelled) => self.stays_waiting,
            Closing::Ended(Ending::Aborted) | Closing::Failed(_) => !self.is_own,
            _ => false,
        };
        is_leaving && !self.refresh()
    }

    /// As [`Self::close`], unless that closing only puts the form away. Its asker then gets no reply.
    pub fn close_or_leave(&mut self, closing: Closing) -> Closed {
        if !self.is_left_by(&closing) {
            return self.close(closing);
        }
        let (records, (reply, answers)) = (self.save(), self.reply(closing));
        Closed { reply, answers, records, was_elsewhere: false, notice: self.warning.clone() }
    }

    /// Cancels a waiting form unopened, and gives what the user should know then.
    pub fn decline(entry: Entry, lang: Lang) -> Option<String> {
        let closed = Self::attach(entry, lang).and_then(|mut session| session.send(Closing::Ended(Ending::Cancelled)));
        closed.map_or_else(Some, |closed| closed.notice)
    }

    /// Takes back a form that nobody could be shown. Work that it took from earlier drafts stays in its own.
    pub fn withdraw(mut self, rejection: &Rejection) -> Reply {
        let (reply, entry) = (self.tool().fail(rejection, None), self.entry().cloned());
        let has_work = !self.sheet().work().is_empty();
        let closed = self.close(Closing::Failed(rejection.clone()));
        if closed.was_elsewhere {
            return closed.reply;
        }
        if !has_work && let Some(entry) = entry {
            entry.remove();
        }
        reply
    }

    /// Ends the form as the user has decided. If that cannot reach the asker, it stays open here and says why.
    pub fn send(&mut self, closing: Closing) -> Result<Closed, String> {
        let (reply, mut answers) = self.reply(closing);
        let sent = self.sealed(reply, &mut answers).and_then(|reply| {
            self.end(reply, answers).map_err(|(fault, closed)| {
                self.forget_secrets(&closed.answers);
                fault
            })
        });
        let notice = |fault: Fault| self.lang.fill("notice.notSent", &[("reason", &fault)]);
        sent.map_err(notice).inspect_err(|notice| self.tell(notice.clone()))
    }

    /// Ends the form whatever fails. A secret whose file cannot be written is withheld, and the reply says so.
    pub fn close(&mut self, closing: Closing) -> Closed {
        let (reply, mut answers) = self.reply(closing);
        let reply = self.sealed(reply.clone(), &mut answers).unwrap_or(reply);
        self.end(reply, answers).unwrap_or_else(|(_, closed)| *closed)
    }

    /// `reply` is what this surface shows, and so was made before anything newer was taken in. An error means that
    /// the asker, which is somewhere else, does not get it.
    fn end(&mut self, mut reply: Reply, mut answers: Sheet) -> Result<Closed, (Fault, Box<Closed>)> {
        if let (Stage::Bare(_, place), Some(id)) = (&mut self.stage, reply.details["chatAbout"].as_str()) {
            *place = answers.form().questions.iter().position(|question| question.id.given() == id).map(Place::at);
        }
        let is_private = self.address.as_ref().is_some_and(|address| address.origin.waiting == Waiting::Private);
        if is_private && (reply.status == Status::Submitted || answers.work().is_empty()) {
            self.address = None;
        }
        self.store(Some(reply.status));
        let mut notice = if reply.status == Status::Submitted { None } else { self.warning.clone() };
        let earlier = match self.entry().map_or(Ok(None), |entry| entry.end(&reply, answers.work())) {
            Ok(earlier) => earlier,
            Err(fault) => {
                notice = Some(self.lang.fill("status.notSaved", &[("reason", &fault)]));
                if !self.is_own {
                    let closed = Closed { reply, answers, records: Vec::new(), was_elsewhere: false, notice };
                    return Err((fault, Box::new(closed)));
                }
                None
            }
        };
        let was_elsewhere = earlier.is_some();
        if let Some(ended) = earlier {
            answers = ended.answers(answers.blank());
            notice = Some(self.say_ended(&ended, &answers));
            reply = self.collect_reply(ended);
        } else {
            reply = self.unsealed(reply, &answers);
        }
        // Text that was typed here and not sent keeps the draft open.
        let has_unsent = reply.status == Status::Submitted && !self.sheet().typed_beyond(&answers).is_empty();
        let records = self.write_journal(Some(if has_unsent { Status::Cancelled } else { reply.status }));
        self.tidy(reply.status, has_unsent);
        Ok(Closed { reply, answers, records, was_elsewhere, notice })
    }

    fn reply(&self, closing: Closing) -> (Reply, Sheet) {
        let (tool, sheet) = (self.tool(), self.sheet());
        let reply = match closing {
            Closing::Ended(ending) => tool.reply(sheet, ending),
            Closing::Declined(text) => Reply { text: text.to_owned(), ..tool.reply(sheet, Ending::Cancelled) },
            Closing::Answered(sheet) => return (tool.reply(&sheet, Ending::Submitted), *sheet),
            Closing::Failed(rejection) => tool.fail(&rejection, Some(sheet)),
        };
        (reply, sheet.clone())
    }

    fn collect_reply(&self, ended: Ended) -> Reply {
        let Some(entry) = self.entry().filter(|_| self.is_own && self.is_for_program()) else { return ended.reply() };
        let reply = entry.reply(ended.clone());
        entry.forget_secrets(&ended);
        reply
    }

    fn say_ended(&self, ended: &Ended, answers: &Sheet) -> String {
        let said =
            self.lang.text(if ended.is_answer() { "notice.answeredElsewhere" } else { "notice.closedElsewhere" });
        if self.sheet().typed_beyond(answers).is_empty() {
            return said.to_owned();
        }
        format!("{said} {}", self.lang.text("notice.textKept"))
    }

    /// An asker with no session has its answer now. One with a session settles the form when that shows it.
    fn tidy(&self, status: Status, has_unsent: bool) {
        let Some(entry) = self.entry().filter(|entry| self.is_own && entry.cover.origin.session.is_none()) else {
            return;
        };
        match (entry.cover.origin.waiting, status) {
            (Waiting::Private, _) if has_unsent => {}
            (Waiting::Private, Status::Submitted) => entry.remove(),
            (Waiting::Private, _) if self.sheet().work().is_empty() => entry.remove(),
            (_, Status::Submitted) => entry.settle(),
            // Another surface may be about to save text into it.
            _ => {}
        }
    }
}
