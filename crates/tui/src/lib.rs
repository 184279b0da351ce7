//! The two presenters of a terminal: [`Screen`] draws the form, and [`Prompts`] asks one plain prompt at a time.
//!
//! A presenter remembers only where the user is. It borrows the draft for each input and each frame, and changes it
//! through edits. It does no IO and reads no clock.

mod document;
mod excerpt;
mod layout;
mod prompts;
mod row_list;
mod rows;
mod scene;
mod screen;
mod shown_lines;
pub mod transcript;
mod view;

pub use layout::{
    EditorShape, Host, Line, Palette, Role, Span, Style, Token, changed_words, diff_lines, drawable, paint, paint_onto,
    pieces, read_markdown, restore, wrap_plain,
};
pub use prompts::{ActivePrompts, CLEAR, Prompt, Prompts, Room};
pub use scene::Editing;
pub use screen::{ActiveScreen, Effect, Input, Screen, ScreenOptions};
pub use view::{Frame, Size};
