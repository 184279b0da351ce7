//! The folder that a client works in, which need not be the one in which it has started this server.
#![expect(deprecated, reason = "clients of every protocol version before 2026-07-28 still offer roots")]

use std::path::Path;
use std::time::Duration;

use askform_session::plain_path;
use rmcp::model::ProtocolVersion;
use tokio::time::timeout;

use super::Context;

const PATIENCE: Duration = Duration::from_secs(2);

/// The client's first root, unless it has none or `own` lies in one of them.
pub(super) async fn project(context: &Context, own: String) -> String {
    let can_be_asked = context.protocol_version().is_none_or(|it| it.as_str() < ProtocolVersion::V_2026_07_28.as_str());
    if !can_be_asked || context.client_capabilities().is_none_or(|capabilities| capabilities.roots.is_none()) {
        return own;
    }
    let Ok(Ok(listed)) = timeout(PATIENCE, context.peer.list_roots()).await else { return own };
    let folders = listed.roots.iter().filter_map(|root| Path::new(&plain_path(&root.uri)).canonicalize().ok());
    let folders: Vec<_> = folders.filter(|folder| folder.is_dir()).collect();
    match folders.first() {
        Some(first) if !folders.iter().any(|folder| Path::new(&own).starts_with(folder)) => {
            first.to_string_lossy().into_owned()
        }
        _ => own,
    }
}
