//! The places where a form can be shown.

pub(crate) mod elicitation;
pub(crate) mod popup;
pub(crate) mod route;
pub(crate) mod tty;
pub(crate) mod web;
