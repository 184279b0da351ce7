//! A question's document: its keys, and how it is drawn.

mod keys;
mod outline;
mod styling;
mod view;
