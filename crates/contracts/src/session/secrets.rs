//! Who gets a secret, and how.

use askform_form::Sheet;
use askform_form::internal::Disclosure;

use super::Session;
use crate::details::Status;
use crate::drafts::Request;
use crate::inbox::Fault;
use crate::tools::Reply;

impl Session {
    pub(super) fn is_for_program(&self) -> bool {
        !self.request.as_ref().is_none_or(Request::is_for_model)
    }

    /// The reply that may be stored. Submitted secrets go into files, unless the asker can be handed them here.
    pub(super) fn sealed(&self, reply: Reply, answers: &mut Sheet) -> Result<Reply, Fault> {
        let is_handed_over = self.is_for_program() && self.is_own;
        let inbox = self.inbox.as_ref().filter(|_| reply.status == Status::Submitted && !is_handed_over);
        let Some(inbox) = inbox.filter(|_| answers.asks_for_secret()) else { return Ok(reply) };
        for question in answers.shown().collect::<Vec<_>>() {
            if let Some(secret) = answers.secret(question) {
                let file = inbox.keep_secret(secret).inspect_err(|_| self.forget_secrets(answers))?;
                answers.disclose(question, Some(file));
            }
        }
        Ok(reply.remade_from(answers))
    }

    /// Removes the files of a reply that has not been sent.
    pub(super) fn forget_secrets(&self, answers: &Sheet) {
        for (inbox, question) in self.inbox.iter().cycle().zip(answers.shown()) {
            if let Some(Disclosure::File(path)) = answers.disclosure(question) {
                inbox.forget_secret(path);
            }
        }
    }

    /// The reply for a program that has asked in this process.
    pub(super) fn unsealed(&self, reply: Reply, answers: &Sheet) -> Reply {
        let secrets: Vec<usize> = answers.shown().filter(|&question| answers.secret(question).is_some()).collect();
        if secrets.is_empty() || !(self.is_for_program() && self.is_own) {
            return reply;
        }
        let mut answers = answers.clone();
        for question in secrets {
            answers.disclose(question, None);
        }
        reply.remade_from(&answers)
    }
}
