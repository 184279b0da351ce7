//! Text as styled lines of a given width. It knows nothing of pages or keys.

mod line;
mod markdown;
mod paint;
mod recap;
mod search;
mod wrap;

pub(crate) use line::{Colourless, hang, measure};
pub use line::{EditorShape, Host, Line, Role, Span, Style, Token};
pub(crate) use markdown::{TextBlock, TextBlocks, diagram, fixed_width, has_diagram};
pub use markdown::{changed_words, diff_lines, drawable, pieces, read_markdown, restore};
pub use paint::{Palette, paint, paint_onto};
pub(crate) use recap::{mark_of, recap_lines};
pub(crate) use search::fold;
pub(crate) use wrap::wrap;
pub use wrap::wrap_plain;
