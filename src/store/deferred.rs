//! Single-row writes that wait to share a round trip. A ball has four: its event, its entry, the league's head
//! and its game's view.

use super::sql::Param;

#[derive(Default)]
pub(super) struct Deferred {
    /// Each with its table.
    statements: Vec<(&'static str, String)>,
    params: Vec<Param<'static>>,
}

impl Deferred {
    /// Postgres runs the parts of a `WITH` in no order, so two must never write to one table.
    pub fn writes_to(&self, table: &str) -> bool {
        self.statements.iter().any(|&(own, _)| own == table)
    }

    pub fn add(&mut self, table: &'static str, sql: String, params: &[Param<'_>]) {
        self.statements.push((table, sql));
        self.params.extend(params.iter().map(Param::to_static));
    }

    /// All of them as one query: a script for SQLite, and for Postgres, which prepares no scripts, a `WITH`.
    pub fn take(&mut self, is_postgres: bool) -> Option<(String, Vec<Param<'static>>)> {
        let Self { statements, params } = std::mem::take(self);
        let ((_, last), others) = statements.split_last()?;
        let sql = if is_postgres {
            let parts: Vec<_> =
                others.iter().map(|(table, sql)| format!("{table}_written AS ({sql})")).collect();
            numbered(&if parts.is_empty() {
                last.clone()
            } else {
                format!("WITH {} {last}", parts.join(", "))
            })
        } else {
            statements.iter().map(|(_, sql)| sql.as_str()).collect::<Vec<_>>().join("; ")
        };
        Some((sql, params))
    }
}

/// With `$1`, `$2`… for its question marks.
fn numbered(sql: &str) -> String {
    let piece = |(number, text)| if number == 0 { String::from(text) } else { format!("${number}{text}") };
    sql.split('?').enumerate().map(piece).collect()
}
