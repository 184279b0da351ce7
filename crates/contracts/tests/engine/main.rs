//! The engine, driven the way its hosts drive it: from a tool's JSON, through keys, to a reply.

mod agreement;
mod dialogue;
mod drafts;
mod driver;
mod extraction;
mod fidelity;
mod guard;
mod key_table;
mod keys;
mod languages;
mod machine;
mod manual;
mod previews;
mod properties;
mod released;
mod repair;
mod results;
mod screens;
mod sessions;
mod settings;
mod shortcuts;
mod structure;
mod text;
mod words;
