//! The form engine. It does no IO, reads no clock and knows no tool by name.
//!
//! A [`Form`] is what was asked and a [`Sheet`] holds what the user has said so far. Two presenters drive a
//! sheet: [`Screen`] draws the terminal form, and [`Dialogue`] asks one plain prompt at a time.

mod base;
mod dialogue;
mod state;
mod terminal;

pub use base::{Binding, Command, Label, Lang, Text, shorten};
pub use dialogue::{Dialogue, Prompt, Room};
pub use state::{
    Answer, AnswerState, Answers, Changes, Choice, Close, Ending, Field, Flow, Form, Kind, Outcome, Place, Problem,
    Question, Recap, RecapNote, Section, Sheet, When,
};
pub use terminal::keys::{KeyProblem, Keymap};
pub use terminal::layout::{EditorShape, Host, Line, Palette, Role, Span, Style, Token, paint, wrap_plain};
pub use terminal::scene::Editing;
pub use terminal::screen::{Effect, Input, Screen, ScreenOptions};
pub use terminal::view::{Frame, Size};

/// What askform's own crates need besides. It may change in any release, as may every method marked `doc(hidden)`.
#[doc(hidden)]
pub mod internal {
    pub use crate::base::is_unprintable;
    pub use crate::state::{
        Bounds, Carried, DiffLine, Disclosure, Edit, Flaw, Format, Grid, MASK, Manner, Paper, Refinement, Refusal,
        Replay, Shortcuts, Slot, Syntax, Traits, image_name, joined, line_numbers,
    };
    pub use crate::terminal::layout::{diff_lines, is_drawable, read_markdown, restore};
}
