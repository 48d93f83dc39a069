//! The pages, on the real server.

mod site;
