//! What the user meant by their keys. Every surface goes by these rules.

mod guard;
mod guess;
mod line;
mod words;

pub use self::guard::{DOUBT, Guard, Verdict};
pub use self::guess::Key;
pub use self::line::{Landing, TypedLine};
pub use self::words::{WordsGo, WordsOn, is_number_for_text, on_new_line};
