//! Turns the bytes of each file format into lines of cells.

pub mod delimited;
pub mod lines;
pub mod text;
pub mod web_page;
pub mod workbook;
pub mod xls_size_check;
pub mod zip_limits;
