//! The site on a loopback port, in a thread of its own.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use askform_web::{Head, Invitation, MAX_BODY_BYTES, Response, Site, ports};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use http_body_util::{BodyExt, Full, Limited};
use hyper::Request;
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};

use crate::config::{Config, variable};

const PAUSE: Duration = Duration::from_millis(50);
/// A page in a tab that is out of sight looks once a second.
const LAST_PAUSES: usize = 25;

#[derive(Clone)]
pub(crate) struct Server {
    site: Arc<Mutex<Site>>,
    port: u16,
}

impl Server {
    /// It runs until the process ends.
    pub(crate) fn start(config: &Config, port: Option<u16>, shows_inbox: bool) -> io::Result<Self> {
        let candidates = port.map_or_else(|| ports().collect(), |port| vec![port]);
        let addresses: Vec<_> = candidates.into_iter().map(|port| (Ipv4Addr::LOCALHOST, port).into()).collect();
        let listener = TcpListener::bind::<&[_]>(&addresses)?;
        listener.set_nonblocking(true)?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let mut site = Site::new(config.inbox.clone(), BASE64_URL_SAFE_NO_PAD.encode(secret), shows_inbox);
        site.lang = config.lang;
        let server = Self { site: Arc::new(Mutex::new(site)), port: listener.local_addr()?.port() };
        let (runtime, serving) = (tokio::runtime::Builder::new_current_thread().enable_all().build()?, server.clone());
        std::thread::Builder::new().spawn(move || runtime.block_on(serving.serve(listener)))?;
        Ok(server)
    }

    /// Serves the form with this id, or the front page if it is empty, and says how to get there.
    pub(crate) fn invite(&self, id: &str) -> Invitation {
        let mut site = self.site();
        site.share(id);
        site.invite(self.port, id, cfg!(target_os = "macos"), variable)
    }

    pub(super) fn joins_open_tab(&self, id: &str) -> bool {
        let mut site = self.site();
        let has_tab = site.has_open_tab();
        site.share(id);
        has_tab
    }

    /// Gives the pages that are open time to look once more, and the last response time to leave.
    pub(crate) fn finish(&self) {
        for _ in 0..LAST_PAUSES {
            let is_done = !self.site().has_visitors();
            std::thread::sleep(PAUSE);
            if is_done {
                break;
            }
        }
    }

    fn site(&self) -> MutexGuard<'_, Site> {
        self.site.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn serve(self, listener: TcpListener) -> io::Result<()> {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(PAUSE).await;
                continue;
            };
            let (server, _) = (self.clone(), stream.set_nodelay(true));
            let service = service_fn(move |request| server.clone().handle(request));
            tokio::spawn(
                http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service),
            );
        }
    }

    async fn handle(self, request: Request<Incoming>) -> Result<hyper::Response<Full<Bytes>>, Infallible> {
        let header =
            |name: &str| request.headers().get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).into());
        let (method, target) = (request.method().to_string(), request.uri().to_string());
        let head =
            Head { method, target, host: header("host"), origin: header("origin"), length: header("content-length") };
        let admitted = self.site().admit(&head);
        let Response { status, headers, body } = match admitted {
            Ok(()) => match Limited::new(request.into_body(), MAX_BODY_BYTES).collect().await {
                Ok(body) => self.site().respond(&head, &body.to_bytes()),
                Err(_) => Response::too_large(),
            },
            Err(refusal) => refusal,
        };
        let response = headers
            .into_iter()
            .fold(hyper::Response::builder().status(status), |response, (name, value)| response.header(name, value));
        Ok(response.body(Full::from(body)).unwrap_or_default())
    }
}
