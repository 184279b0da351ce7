//! What a page is told of a form that has ended.

use askform_core::{Sheet, Writer};
use askform_session::{DeliveryState, Ended, Session, Waiting};
use askform_tools::Status;
use askform_tui::transcript;

use super::PageForm;
use crate::html::{Unmeasured, styled};
use crate::wire::{EndedView, Html};

const RECAP_COLUMNS: usize = 100_000;

impl PageForm {
    /// `tab` is `None` for one that is opened only now.
    pub(super) fn ended(&self, tab: Option<Writer>) -> Option<EndedView> {
        let ending = self.entry.ending().ok().flatten()?;
        let (is_own, delivery) = (tab.is_some() && ending.by == tab, self.entry.delivery());
        // Its sync may have failed, or been cut short.
        if is_own && self.entry.sync_ending().is_err() {
            return None;
        }
        let message = if is_own { self.own_message(ending, delivery) } else { others_message(ending, tab.is_some()) };
        let is_said =
            is_own && (delivery != DeliveryState::Owed || self.entry.info.origin.waiting != Waiting::Deferred);
        let lines = self.entry.past_form().map_or_else(
            |error| transcript::error(&Unmeasured, &error.to_string(), true, RECAP_COLUMNS),
            |past| transcript::past_form(&Unmeasured, self.lang, past, RECAP_COLUMNS),
        );
        Some(EndedView {
            message: self.lang.fill(message, &[("asker", &self.entry.info.asker())]),
            is_own,
            is_answer: ending.is_answer(),
            delivery: (ending.is_answer() && !is_said).then(|| self.entry.describe(delivery, self.lang)),
            recap: Html(lines.iter().map(|line| format!("<div>{}</div>", styled(line))).collect::<Vec<_>>().concat()),
            can_correct: self.entry.can_be_corrected(),
            waiting: 0,
            next: None,
        })
    }

    fn own_message(&self, ending: &Ended, delivery: DeliveryState) -> &'static str {
        match ending.status {
            Status::Submitted | Status::Chat if delivery == DeliveryState::AskerGone => "notice.keptFor",
            Status::Submitted => "page.sent",
            Status::Cancelled if self.entry.info.origin.corrects.is_some() => "page.withdrawn",
            Status::Chat => "page.chatting",
            _ if self.entry.hands_over_draft() && !self.viewer.form().sheet().work().is_empty() => {
                "page.declinedWithDraft"
            }
            _ => "page.declined",
        }
    }

    /// The answers that it was ended with, or the draft if it was ended with none.
    pub(super) fn last_sheet(&self) -> Option<Sheet> {
        let (ending, draft) = (self.entry.ending().ok().flatten()?, self.viewer.form().sheet());
        Some(if ending.is_answer() { self.entry.answers(ending, draft.blank(), false) } else { draft.clone() })
    }
}

/// A tab that was not open then may be the very one that has ended it, reloaded.
fn others_message(ending: &Ended, was_open: bool) -> &'static str {
    match ending.status {
        _ if ending.is_by_script() => "page.byProgram",
        Status::Submitted | Status::Chat if was_open => "notice.answeredElsewhere",
        Status::Submitted | Status::Chat => "page.wasAnswered",
        Status::Cancelled => "page.wasDeclined",
        _ => "page.withdrawn",
    }
}
