//! Text as styled lines of a given width. It knows nothing of pages or keys.

mod line;
mod markdown;
mod paint;
mod recap;
mod search;
mod wrap;

pub(super) use line::{Colourless, hang, measure};
pub use line::{EditorShape, Host, Line, Role, Span, Style, Token};
pub(super) use markdown::{Document, Documents, fixed_width, has_diagram};
pub use markdown::{diff_lines, is_drawable, read_markdown, restore};
pub use paint::{Palette, paint};
pub(super) use search::fold;
pub(super) use wrap::wrap;
pub use wrap::wrap_plain;
