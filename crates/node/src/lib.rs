//! What both WebAssembly modules have in common. A request is an operation's name, a newline and its argument as JSON.

#[cfg(target_arch = "wasm32")]
pub mod abi;
mod system;

pub use system::{Bytes, Imports, Node, SystemCall};
