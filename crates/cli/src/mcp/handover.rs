//! Records that a form's ending is collected once the response that holds it has been written, and no sooner.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use askform_session::Entry;
use rmcp::RoleServer;
use rmcp::model::{JsonRpcMessage, RequestId};
use rmcp::service::{RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::transport::Transport;

/// The form whose ending each unsent response holds.
#[derive(Clone, Default)]
pub(super) struct Unsent(Arc<Mutex<HashMap<RequestId, Entry>>>);

pub(super) struct Collecting<T> {
    pub transport: T,
    pub unsent: Unsent,
}

impl Unsent {
    pub(super) fn add(&self, request: RequestId, entry: Entry) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(request, entry);
    }

    pub(super) fn has(&self, id: &str) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).values().any(|entry| entry.id == id)
    }

    fn get(&self, request: &RequestId) -> Option<Entry> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(request).cloned()
    }

    fn remove(&self, request: &RequestId) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(request);
    }
}

impl<T: Transport<RoleServer>> Transport<RoleServer> for Collecting<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        message: TxJsonRpcMessage<RoleServer>,
    ) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        let request = if let JsonRpcMessage::Response(response) = &message { Some(response.id.clone()) } else { None };
        let (sending, unsent) = (self.transport.send(message), self.unsent.clone());
        async move {
            let sent = sending.await;
            if let Some(request) = request {
                if let (Ok(()), Some(entry)) = (&sent, unsent.get(&request)) {
                    entry.collect();
                }
                unsent.remove(&request);
            }
            sent
        }
    }

    fn receive(&mut self) -> impl Future<Output = Option<RxJsonRpcMessage<RoleServer>>> + Send {
        self.transport.receive()
    }

    fn close(&mut self) -> impl Future<Output = Result<(), T::Error>> + Send {
        self.transport.close()
    }
}
