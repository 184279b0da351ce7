//! The site on loopback ports, each in a thread of its own.

use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use askform_web::{Head, Invitation, LIMITS, PublicUrl, Response, Site};
use http_body_util::{BodyExt, Full, Limited};
use hyper::Request;
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::task::JoinHandle;

use crate::config::{Config, variable};

const PAUSE: Duration = Duration::from_millis(50);
/// A page in a tab that is out of sight looks once a second.
const LAST_PAUSES: usize = 25;
const SILENCE: Duration = Duration::from_millis(LIMITS.silence_ms as u64);

#[derive(Clone)]
pub(crate) struct Server {
    site: Arc<Mutex<Site>>,
    pub port: u16,
}

/// Takes the first of these ports that is free.
pub(crate) fn bind(ports: impl IntoIterator<Item = u16>) -> io::Result<TcpListener> {
    TcpListener::bind(&*ports.into_iter().map(|port| (Ipv4Addr::LOCALHOST, port).into()).collect::<Vec<SocketAddr>>())
}

impl Server {
    /// It runs until the process ends.
    pub(crate) fn start(
        config: &Config,
        listener: TcpListener,
        shows_inbox: bool,
        public: Option<PublicUrl>,
    ) -> io::Result<Self> {
        let mut site = Site::new(config.inbox.clone(), shows_inbox);
        site.lang = config.lang;
        site.set_public_url(public);
        Self { site: Arc::new(Mutex::new(site)), port: 0 }.also_on(listener)
    }

    /// The same site on one more port.
    pub(crate) fn also_on(&self, listener: TcpListener) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        let server = Self { port: listener.local_addr()?.port(), ..self.clone() };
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
        site.announce(self.port, id);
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
        let mut strangers: VecDeque<(Arc<AtomicBool>, JoinHandle<_>)> = VecDeque::new();
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(PAUSE).await;
                continue;
            };
            let (server, is_known, _) = (self.clone(), Arc::new(AtomicBool::new(false)), stream.set_nodelay(true));
            let known = is_known.clone();
            let service = service_fn(move |request| server.clone().handle(request, known.clone()));
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(SILENCE);
            strangers.push_back((is_known, tokio::spawn(http.serve_connection(TokioIo::new(stream), service))));
            strangers.retain(|(is_known, task)| !is_known.load(Ordering::Relaxed) && !task.is_finished());
            if strangers.len() > LIMITS.strangers {
                strangers.pop_front().iter().for_each(|(_, task)| task.abort());
            }
            // A request that has come with its connection is read before a flood of others can push it out.
            tokio::task::yield_now().await;
        }
    }

    /// An error closes the connection.
    async fn handle(
        self,
        request: Request<Incoming>,
        is_known: Arc<AtomicBool>,
    ) -> io::Result<hyper::Response<Full<Bytes>>> {
        let header =
            |name: &str| request.headers().get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).into());
        let head = Head {
            port: self.port,
            method: request.method().to_string(),
            target: request.uri().to_string(),
            host: header("host"),
            origin: header("origin"),
            length: header("content-length"),
            authorization: header("authorization"),
            encodings: header("accept-encoding"),
        };
        let admitted = self.site().admit(&head);
        let Response { status, headers, body } = match admitted {
            Ok(()) => {
                is_known.store(true, Ordering::Relaxed);
                read(request.into_body())
                    .await?
                    .map_or_else(Response::too_large, |body| self.site().respond(&head, &body))
            }
            Err(response) => response,
        };
        let response = hyper::Response::builder().status(status);
        let response = headers.into_iter().fold(response, |response, (name, value)| response.header(name, value));
        response.body(Full::from(body)).map_err(io::Error::other)
    }
}

/// `None` if it is too large, or was cut short.
async fn read(body: Incoming) -> io::Result<Option<Vec<u8>>> {
    let (mut body, mut bytes) = (Limited::new(body, LIMITS.body_bytes), Vec::new());
    while let Some(frame) = tokio::time::timeout(SILENCE, body.frame()).await? {
        let Ok(frame) = frame else { return Ok(None) };
        bytes.extend_from_slice(&frame.into_data().unwrap_or_default());
    }
    Ok(Some(bytes))
}
