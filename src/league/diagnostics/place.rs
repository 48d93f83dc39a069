//! Where something is in a file.

use serde::Serialize;

/// Where in a file. Lines and columns count from 1, as an editor or a spreadsheet shows them.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, utoipa::ToSchema)]
pub struct Place {
    pub file: String,
    pub line: Option<usize>,
    pub column: Option<usize>,
    /// The column's header, or the setting's key.
    pub heading: Option<String>,
}

/// A value, and the cell that it came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct At<T> {
    pub value: T,
    pub place: Place,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.file)?;
        self.line.iter().try_for_each(|line| write!(f, ", line {line}"))?;
        self.column.iter().try_for_each(|column| write!(f, ", column {column}"))?;
        self.heading.iter().try_for_each(|heading| write!(f, " ({heading})"))
    }
}
