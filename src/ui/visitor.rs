//! Who is visiting the site, whichever league they are viewing.

use crate::app::{
    App,
    access::{Caller, RequestOrigin},
};

/// The context of a request for a page that belongs to no league.
#[derive(Clone)]
pub struct Visitor {
    pub app: App,
    pub caller: Caller,
    pub request_origin: RequestOrigin,
    /// The path and query that were asked for.
    pub address: String,
    pub confirmation: Option<String>,
}
