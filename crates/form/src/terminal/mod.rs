//! The terminal presenter. `screen` takes input and changes the `scene`, and `view` draws that.

mod excerpt;
mod filter;
mod guess;
pub(crate) mod keys;
pub(crate) mod layout;
mod rows;
pub(crate) mod scene;
pub(crate) mod screen;
mod typed_line;
pub(crate) mod view;
