//! Lets a feature declare its pages without knowing how they are cached or queued.

use std::mem;

use axum::{Router, routing::MethodRouter};

use crate::server::Server;

/// The site's routes, grouped by how the server treats them. Who may open a page is decided by its handler's
/// extractor, such as [`Managing`](super::Managing), and not by its group.
#[derive(Default)]
pub struct PageRoutes {
    pub direct: Router<Server>,
    pub cached: Router<Server>,
    pub cached_across_leagues: Router<Server>,
    pub scoring: Router<Server>,
    pub office: Router<Server>,
}

impl PageRoutes {
    /// Adds a quick page, which is neither cached nor queued.
    pub fn direct(&mut self, path: &str, handler: MethodRouter<Server>) {
        add(&mut self.direct, path, handler);
    }

    /// Adds a page that is cached until its league's log changes. It may show only what that log, the address,
    /// the account and the day decide.
    pub fn cached(&mut self, path: &str, handler: MethodRouter<Server>) {
        add(&mut self.cached, path, handler);
    }

    /// Adds a cached page that can include other leagues' data, as a career does.
    pub fn cached_across_leagues(&mut self, path: &str, handler: MethodRouter<Server>) {
        add(&mut self.cached_across_leagues, path, handler);
    }

    /// Adds a page for entering scores. These have their own queue, so that office work never holds them up.
    pub fn scoring(&mut self, path: &str, handler: MethodRouter<Server>) {
        add(&mut self.scoring, path, handler);
    }

    /// Adds a page for running a league or the site.
    pub fn office(&mut self, path: &str, handler: MethodRouter<Server>) {
        add(&mut self.office, path, handler);
    }
}

fn add(router: &mut Router<Server>, path: &str, handler: MethodRouter<Server>) {
    *router = mem::take(router).route(path, handler);
}
