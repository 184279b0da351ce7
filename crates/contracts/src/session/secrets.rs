//! Who gets a secret, and how.

use askform_form::Sheet;

use super::Session;
use crate::details::Status;
use crate::drafts::Request;

use crate::tools::Reply;

impl Session {
    pub(super) fn is_for_program(&self) -> bool {
        !self.request.as_ref().is_none_or(Request::is_for_model)
    }

    /// The reply that may be stored. Submitted secrets go into files, unless the asker can be handed them here.
    pub(super) fn sealed(&self, reply: Reply, answers: &mut Sheet) -> Reply {
        let is_handed_over = self.is_for_program() && self.is_own;
        let Some(inbox) = self.inbox.as_ref().filter(|_| reply.status == Status::Submitted && !is_handed_over) else {
            return reply;
        };
        // One whose file cannot be written is withheld, and the reply says so.
        let keep = |question: usize| Some((question, inbox.keep_secret(answers.secret(question)?).ok()?));
        let files: Vec<_> = answers.shown().filter_map(keep).collect();
        if files.is_empty() {
            return reply;
        }
        for (question, file) in files {
            answers.disclose(question, Some(file));
        }
        reply.remade_from(answers)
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
