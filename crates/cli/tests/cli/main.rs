//! The binary as its users meet it: on a real pseudo-terminal, or in a pipe with no terminal at all.

mod accessible;
mod delivery;
mod docs;
mod drafts;
mod editing;
mod endings;
mod false_answers;
mod form;
mod habits;
mod hook;
mod inbox;
mod limits;
mod log;
mod pipes;
mod refinements;
mod review;
mod review_git;
mod rig;
mod scripts;
mod secrets;
mod setup;
mod upgrades;
mod writers;
