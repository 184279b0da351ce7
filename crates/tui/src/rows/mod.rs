//! A question with rows: its keys, its columns, and its plain prompts.

mod keys;
mod prompts;
mod view;
