//! A model's text as HTML. Every tag and attribute is ours; its words are only ever escaped into them.

mod code;
mod document;
mod figures;
mod markdown;
mod text;

pub(crate) use self::document::BLOCK_LINES;
pub(crate) use self::figures::Figure;
pub(crate) use self::markdown::Markup;
pub(crate) use self::text::{Unmeasured, escaped, is_right_to_left, styled};
