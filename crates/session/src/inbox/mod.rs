//! The state folder: one folder for each form, with the form, its draft and its ending. There is no daemon and no
//! lock. Every file is put in place whole, and those that two processes may race for are created exclusively.
//!
//! ```text
//! forms/ID/        form.json, asked.json, draft-N.json, ending.json, courier-N.json, collected.json, corrected.json
//! scopes/HASH/ID   the forms that one agent, in one session or project, is not done with
//! hosts/PROCESS/   an open inbox or interactive Pi, with the ids of the forms that it is to open
//! conversations/HASH/ID  the same for one conversation of another agent, with `listeners/HASH` and `notes/HASH`
//! processes/NAME   a pipe that a process keeps open for as long as it lives
//! answered/HASH/N  the last version of a document that the user has answered for one asker
//! decisions/HASH   the user's latest answers in one project
//! images-1/ID/     an image that the user has attached
//! page/            the page's lasting secret and port, and who serves which form on which port
//! secrets-1/ID     a secret, alone in its file
//! changed          rewritten when a form comes or ends
//! ```

mod conversations;
mod corrections;
mod decisions;
mod draft;
mod ending;
mod entry;
mod files;
mod folder;
mod hosts;
mod images;
mod ledger;
mod listing;
mod liveness;
mod mail;
mod menu;
mod notice;
mod pages;
mod past_form;
mod process;
mod projects;
mod report;
mod rounds;
mod search;
mod secrets;
mod sweep;

pub(crate) use draft::SharedDraft;
pub use entry::Entry;
pub use files::{Ended, Origin, Waiting};
pub use folder::{Inbox, StoreError};
pub use ledger::DeliveryState;
pub use listing::{Lister, Listing, Past};
pub use mail::{Mail, Receipt};
pub use menu::{InboxMenu, Pick};
pub use notice::Notification;
pub use projects::Projects;
pub(crate) use report::timestamp;
pub use search::Search;
