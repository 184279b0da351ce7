//! Only the terminal's own palette is used, so that its theme decides what reads well. Yellow, blue, black and
//! white are left out, because each is too pale or too dark on some default background.

pub(super) const FAINT: usize = 2;
pub(super) const RED: usize = 31;
pub(super) const GREEN: usize = 32;
pub(super) const MAGENTA: usize = 35;
pub(super) const CYAN: usize = 36;
