//! What each command does, apart from `mcp`.

pub(crate) mod describe;
pub(crate) mod form;

pub(crate) mod inbox;
pub(crate) mod review;
pub(crate) mod script;
pub(crate) mod web;
