//! The pages, on the real server.

mod office;
mod site;
