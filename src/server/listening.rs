//! Accepting connections, and stopping without cutting a write short.

use std::{io, net::SocketAddr, pin::pin, time::Duration};

use axum::{Router, serve::Listener};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    signal,
    sync::watch,
    task::JoinSet,
};

use super::{Server, Site};
use crate::app::{App, Fault, Result};

/// For a request's headers to arrive, and so also for a connection to stand idle.
const HEADER_PATIENCE: Duration = Duration::from_secs(30);
/// For the replies under way at a stop. A write outlives even this: closing the database waits for it.
const STOP_PATIENCE: Duration = Duration::from_secs(8);

/// A server that has its port, and has yet to answer.
pub struct Listening {
    pub server: Server,
    pub address: SocketAddr,
    listener: TcpListener,
}

impl Listening {
    /// From here on, Ctrl-C or SIGTERM asks for a graceful stop.
    pub async fn on(app: App, listen: &str, site: Option<Site>) -> Result<Self> {
        let failed =
            |error| Fault::internal(format!("can't listen on {listen}: {error}: give another --listen"));
        let listener = TcpListener::bind(listen).await.map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let (stop, stopping) = watch::channel(false);
        let asked = stop_signal().map_err(Fault::internal)?;
        tokio::spawn(async move {
            asked.await;
            stop.send_replace(true);
        });
        let site = site.unwrap_or_else(|| address.into());
        let server = Server { app, site, is_local: address.ip().is_loopback(), stopping };
        Ok(Self { server, address, listener })
    }

    /// Answers until it is asked to stop.
    pub async fn serve(self, routes: Router<Server>) {
        let Self { server, mut listener, address } = self;
        let (router, mut connections) = (server.clone().router(routes), JoinSet::new());
        tracing::info!(%address, "listening");
        loop {
            tokio::select! {
                (socket, _) = Listener::accept(&mut listener) => {
                    connections.spawn(converse(socket, router.clone(), server.clone()));
                }
                Some(_) = connections.join_next() => {}
                () = server.stopping() => break,
            }
        }
        drop(listener);
        tracing::info!("stopping");
        _ = tokio::time::timeout(STOP_PATIENCE, async { while connections.join_next().await.is_some() {} })
            .await;
    }
}

/// A connection's errors are its client's own affair, such as hanging up.
async fn converse(socket: TcpStream, router: Router, server: Server) {
    // A live event is small, and must not wait for more to send with it.
    _ = socket.set_nodelay(true);
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_PATIENCE)
            .serve_connection(TokioIo::new(socket), TowerToHyperService::new(router))
    );
    tokio::select! {
        _ = connection.as_mut() => return,
        () = server.stopping() => connection.as_mut().graceful_shutdown(),
    }
    _ = connection.await;
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move { _ = tokio::select! { done = interrupt.recv() => done, done = terminate.recv() => done } })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut close) = (signal::windows::ctrl_c()?, signal::windows::ctrl_close()?);
    Ok(async move { _ = tokio::select! { done = interrupt.recv() => done, done = close.recv() => done } })
}
