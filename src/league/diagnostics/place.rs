//! Where something is in a file.

use std::{cmp::Ordering, ops::Deref, sync::Arc};

use serde::Serialize;

/// Where in a file. Lines and columns count from 1, as an editor or a spreadsheet shows them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, utoipa::ToSchema)]
pub struct Place {
    // Every cell of an import has a place, so the cells of one column share all but their line.
    #[serde(flatten)]
    #[schema(value_type = FileColumn, inline)]
    within: Arc<FileColumn>,
    // A large file has millions of places, and a `usize` would make each half as large again.
    line: Option<u32>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, utoipa::ToSchema)]
pub struct FileColumn {
    pub file: String,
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

impl Place {
    pub fn in_file(file: impl Into<String>) -> Self {
        Self { within: Arc::new(FileColumn { file: file.into(), column: None, heading: None }), line: None }
    }

    pub fn on_line(&self, line: usize) -> Self {
        Self { within: self.within.clone(), line: u32::try_from(line).ok() }
    }

    pub fn line(&self) -> Option<usize> {
        self.line.map(|line| line as usize)
    }

    pub fn in_column(&self, column: Option<usize>, heading: Option<String>) -> Self {
        Self { within: Arc::new(FileColumn { file: self.file.clone(), column, heading }), line: self.line }
    }
}

impl Deref for Place {
    type Target = FileColumn;

    fn deref(&self) -> &FileColumn {
        &self.within
    }
}

/// Places are in the order in which a file is read.
impl Ord for Place {
    fn cmp(&self, other: &Self) -> Ordering {
        let own = (&self.file, self.line, self.column, &self.heading);
        own.cmp(&(&other.file, other.line, other.column, &other.heading))
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.file)?;
        self.line.iter().try_for_each(|line| write!(f, ", line {line}"))?;
        self.column.iter().try_for_each(|column| write!(f, ", column {column}"))?;
        self.heading.iter().try_for_each(|heading| write!(f, " ({heading})"))
    }
}
