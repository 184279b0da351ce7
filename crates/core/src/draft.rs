//! What a session holds, and lends to the presenter that shows it.

use crate::place::Place;
use crate::sheet::{Edit, Refusal, Sheet};

/// A sheet that is being filled in, with what its session and its presenter have to tell each other.
#[derive(Clone)]
pub struct Draft {
    pub sheet: Sheet,
    /// Where the user is, or was when they left. The presenter keeps it current.
    pub place: Option<Place>,
    /// When the user last pressed a key in the presenter.
    pub last_key_at: Option<u64>,
    /// The user is typing a filter, so a paste belongs to that.
    pub is_filtering: bool,
    /// The sheet was edited somewhere else since the presenter last had it.
    pub has_changed: bool,
    /// The presenter takes this, and shows it until the next key.
    pub notice: Option<String>,
    /// What is wrong until further notice, such as a draft that cannot be saved.
    pub warning: Option<String>,
    /// How many forms have come to the inbox while the user has been in this one.
    pub arrivals: usize,
}

/// How a form is to be shown. It does not change while the form is open.
#[derive(Clone, Debug, Default)]
pub struct Showing {
    /// Who asks, where the user cannot tell from where it is shown.
    pub asker: Option<String>,
    /// Going back leaves the form waiting, and does not cancel it.
    pub stays_waiting: bool,
    /// The form can go on in a browser.
    pub has_browser: bool,
    /// The form ends if nothing is pressed for this long after it is first shown.
    pub timeout_ms: Option<u64>,
}

impl Draft {
    pub fn new(sheet: Sheet) -> Self {
        let (place, last_key_at, notice, warning) = Default::default();
        Self { sheet, place, last_key_at, is_filtering: false, has_changed: false, notice, warning, arrivals: 0 }
    }

    /// Makes an edit that does not come from the presenter.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        self.sheet.edit(edit)?;
        self.has_changed = true;
        Ok(())
    }

    /// The user's place, or else the first question.
    pub fn place_or_start(&self) -> Place {
        self.place.unwrap_or(Place::at(0))
    }
}
