//! Accepts connections, and stops without interrupting a write.

use std::{future::pending, net::SocketAddr, pin::pin, time::Duration};

use axum::{Extension, Router, serve::Listener};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::watch,
    task::JoinSet,
};

use super::{
    Server, Site,
    request_queue::Turns,
    signals::{STOP_PATIENCE, stop_signal},
    wifi::{WifiListener, is_neighbor},
};
use crate::{
    app::{App, Result, SystemError},
    store::in_plain_words,
};

/// How long a request's headers may take to arrive, which is also how long a connection may be idle.
const HEADER_PATIENCE: Duration = Duration::from_secs(30);

/// How a request's connection came in.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    Loopback,
    Network,
    Wifi,
}

/// A server that has bound its port, but isn't answering requests yet.
pub struct Listening {
    pub server: Server,

    listener: TcpListener,
}

impl Listening {
    /// Binds the port. From then on, Ctrl-C, SIGTERM or closing the window asks for a graceful stop.
    pub async fn on(app: App, listen: &str, site: Option<Site>) -> Result<Self> {
        let failed = |error| {
            let error = in_plain_words(&error);
            SystemError::internal(format!("can't listen on {listen}: {error}: give another --listen"))
        };
        let listener = TcpListener::bind(listen).await.map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let (stop, stopping) = watch::channel(false);
        let asked = stop_signal().map_err(SystemError::internal)?;
        tokio::spawn(async move {
            asked.await;
            stop.send_replace(true);
        });
        let keeper = app.clone();
        tokio::spawn(async move {
            keeper.look_after().await.inspect(|fault| tracing::error!(%fault));
        });
        let server = Server {
            app: app.unwatched(),
            address,
            is_local: address.ip().is_loopback(),
            is_proxied: site.is_some(),
            site: site.unwrap_or_else(|| address.into()),
            wifi: watch::Sender::new(None),
            stopping,
            turns: Turns::of_this_machine().into(),
        };
        Ok(Self { server, listener })
    }

    /// Answers requests until the server is asked to stop.
    pub async fn serve(self, routes: fn(&Server) -> Router<Server>) {
        let Self { server, mut listener } = self;
        let router = server.clone().router(routes(&server));
        let mut connections = JoinSet::new();
        let [near, far, by_wifi] = [Arrival::Loopback, Arrival::Network, Arrival::Wifi]
            .map(|arrival| router.clone().layer(Extension(arrival)));
        let mut wifi = server.wifi.subscribe();
        tracing::info!(address = %server.address, "listening");
        loop {
            let wifi_listener = wifi.borrow_and_update().clone();
            tokio::select! {
                (socket, peer) = Listener::accept(&mut listener) => {
                    let router = if peer.ip().to_canonical().is_loopback() { &near } else { &far };
                    connections.spawn(converse(socket, router.clone(), server.clone()));
                }
                (socket, peer) = accept_at(wifi_listener) => if is_neighbor(peer.ip()) {
                    connections.spawn(while_on(wifi.clone(), converse(socket, by_wifi.clone(), server.clone())));
                },
                _ = wifi.changed() => {}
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

async fn accept_at(wifi_listener: WifiListener) -> (TcpStream, SocketAddr) {
    let Some(wifi_listener) = wifi_listener else { return pending().await };
    loop {
        match wifi_listener.listener.accept().await {
            Ok(accepted) => return accepted,
            // The most likely cause is too many open connections.
            Err(_) => tokio::time::sleep(Duration::from_secs(1)).await,
        }
    }
}

async fn while_on(mut wifi: watch::Receiver<WifiListener>, conversation: impl Future<Output = ()>) {
    tokio::select! {
        () = conversation => {}
        _ = wifi.wait_for(Option::is_none) => {}
    }
}

/// Serves one connection. Its errors are ignored because they concern only its client, such as a disconnect.
async fn converse(socket: TcpStream, router: Router, server: Server) {
    // A live event is small, and must be sent without waiting for more data.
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
