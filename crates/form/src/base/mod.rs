//! What every other folder may use: clean text, languages, the names of commands, and the guard against accidents.

mod command;
mod guard;
mod lang;
mod text;

pub use command::{Binding, Command};
pub(crate) use guard::{DOUBT, Guard, Verdict};
pub use lang::Lang;
pub use text::{Label, Text, is_unprintable, shorten};
pub(crate) use text::{boundary, graphemes, shared_ends, trim_block, typed};
