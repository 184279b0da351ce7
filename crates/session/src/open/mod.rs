//! A form while it is open: in the hands of its [`Asker`], or of a [`Viewer`]. Any number may have one form open.
//!
//! `now` is always in milliseconds, on any clock that does not go back.

mod asker;
mod closing;
mod form;
mod images;
mod inherit;
mod viewer;

use askform_core::{Draft, Showing};

pub use self::asker::{Asker, Environment};
pub use self::closing::{Closed, ClosedBy, Closing};
pub use self::form::OpenForm;
pub use self::images::ImageError;
pub use self::inherit::DRAFTS_SEARCHED;
pub use self::viewer::Viewer;
use crate::drafts::Record;
use crate::inbox::{Entry, Origin, StoreError};

/// What a surface needs of an asker and of a viewer alike.
pub trait Session {
    fn form(&self) -> &OpenForm;

    fn form_mut(&mut self) -> &mut OpenForm;

    fn showing(&self) -> Showing;

    /// Whether the draft has changed since it was last saved.
    fn is_behind(&self) -> bool;

    /// Writes the draft to the inbox. The records are for the host's own session, if that keeps the draft too.
    fn save(&mut self) -> Vec<Record>;

    /// Saves it where a page can find it. If it cannot, it tells the user why.
    fn share(&mut self, origin: Origin) -> Option<&Entry>;

    /// Ends the form, or leaves it waiting. An answer that cannot reach the asker is an error, and the form then stays
    /// open here and says why.
    fn finish(&mut self, closing: Closing) -> Result<Closed, StoreError>;

    /// The host could not append the records that it was last given.
    fn journal_failed(&mut self, _reason: &str) {}

    fn draft(&mut self) -> &mut Draft {
        &mut self.form_mut().draft
    }

    /// When to call [`Self::save_if_due`] and [`OpenForm::is_over`] next. `None` while it only waits for the user.
    fn wake_at(&mut self, now: u64) -> Option<u64> {
        self.form_mut().note_edits();
        let is_behind = self.is_behind();
        self.form_mut().wake_at(is_behind, now)
    }

    fn save_if_due(&mut self, now: u64) -> Vec<Record> {
        if self.form().save_at.is_some_and(|at| at <= now) { self.save() } else { Vec::new() }
    }
}
