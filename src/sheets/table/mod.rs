//! Finds the table in a file's lines, and decides what its columns and rows are.

pub mod blocks;
pub mod checks;
pub mod columns;
pub mod date_order;
pub mod duplicate_columns;
pub mod header;
pub mod imported_table;
pub mod layout;
pub mod numbered;
pub mod summary_rows;
pub mod two_rows;
