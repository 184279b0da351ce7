//! A form's life, the same in every host: asking it, viewing it, keeping its draft, and ending it.
//!
//! An [`Asker`] asks a form and gets its answer. A [`Viewer`] shows one that waits in the [`Inbox`]. Files and the time
//! come through [`System`], which each host provides.

mod asked;
mod drafts;
mod images;
mod inbox;
mod logging;
mod open;
pub mod review;
pub mod settings;
mod system;
mod version_1;

pub use asked::AskedForm;
pub use drafts::{DraftLog, History, Record};
pub use images::{MAX_IMAGE_BYTES, image_extension, plain_path};
pub use inbox::{
    DeliveryState, Ended, Entry, Inbox, InboxMenu, Lister, Listing, Mail, Notification, Origin, Past, Pick, Projects,
    Receipt, Search, StoreError, Waiting,
};
pub use logging::start_log;
pub use open::{Asker, Closed, ClosedBy, Closing, DRAFTS_SEARCHED, Environment, ImageError, OpenForm, Session, Viewer};
pub use system::{GitCommand, GitOutput, System, WriteMode};
