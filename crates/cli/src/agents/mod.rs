//! askform inside other agents. Each has a folder that only translates its events and names its files.

mod asking;
mod claude;
mod codex;
mod conversation;
pub(crate) mod doctor;
pub(crate) mod hook;
mod listening;
mod mcp_only;
mod opencode;
mod questions;
pub(crate) mod setup;
mod transcript;
mod trial;
mod wanted;

pub(crate) use self::listening::open;
