//! askform inside other agents: setting them up, answering their own tools, and saying what is amiss.

pub(crate) mod doctor;
pub(crate) mod hook;
pub(crate) mod setup;
