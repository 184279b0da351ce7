//! The terminal presenter. `screen` takes input and changes the `scene`, and `view` draws that.

mod excerpt;
mod filter;
pub(crate) mod keys;
pub(crate) mod layout;
mod rows;
pub(crate) mod scene;
pub(crate) mod screen;
pub(crate) mod view;
mod words;
