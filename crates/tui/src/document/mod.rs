//! A question's document: its keys, and its lines with their comments.

mod keys;
mod view;
