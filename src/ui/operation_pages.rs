//! The commands' forms, and the page on which each operation is done.

use std::fmt;

use crate::{
    app::access::Right,
    forms::{Section, Task},
};

/// The part of the catalog that a link to an operation needs.
#[derive(Default)]
pub struct OperationPages {
    pub forms: Vec<(&'static Section, &'static Task)>,
    /// The page for each operation, which advice links to.
    pub operations: Vec<OperationPage>,
}

pub struct OperationPage {
    pub operation: &'static str,
    pub right: Right,
    pub title: &'static str,
    /// The page's path within its league.
    pub path: String,
}

impl OperationPages {
    pub fn form(&self, slug: &str) -> Option<(&'static Section, &'static Task)> {
        self.forms.iter().copied().find(|(_, task)| task.slug == slug)
    }

    pub fn page_of(&self, operation: &str) -> Option<&OperationPage> {
        self.operations.iter().find(|page| page.operation == operation)
    }
}

impl fmt::Debug for OperationPages {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("OperationPages")
    }
}

impl Default for &'static OperationPages {
    fn default() -> Self {
        static EMPTY: OperationPages = OperationPages { forms: Vec::new(), operations: Vec::new() };
        &EMPTY
    }
}
