//! The form engine. It does no IO, reads no clock and knows no tool by name.
//!
//! A [`Form`] is what was asked and a [`Sheet`] holds what the user has said so far. Two presenters drive a
//! sheet: [`Screen`] draws the terminal form, and [`Dialogue`] asks one plain prompt at a time.

mod dialogue;
mod draft;
mod filter;
mod guard;
mod keys;
mod lang;
mod line;
mod markdown;
mod model;
mod outcome;
mod paint;
mod recap;
mod rows;
mod screen;
mod sheet;
mod text;
mod view;
mod wrap;

pub use dialogue::{Dialogue, Prompt, Room};
pub use draft::{Changes, Place};
pub use keys::{Binding, Command, KeyProblem, Keymap};
pub use lang::Lang;
pub use line::{EditorShape, Host, Line, Role, Span, Style, Token};
pub use model::{Choice, Close, Flow, Form, Kind, Question, Section, When};
pub use outcome::{Answer, AnswerState, Ending, Outcome};
pub use paint::{Palette, paint};
pub use recap::{Recap, RecapNote};
pub use screen::{Editing, Effect, Input, Screen, ScreenOptions};
pub use sheet::{Answers, Field, Problem, Sheet};
pub use text::{Label, Text, shorten};
pub use view::{Frame, Size};
pub use wrap::wrap_plain;
