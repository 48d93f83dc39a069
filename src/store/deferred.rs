//! Single-row writes that are held back so that they can share one round trip. Recording a ball needs four of
//! them: its event, its entry, the league's head and its game's view.

use super::sql::Param;

#[derive(Default)]
pub(super) struct Deferred {
    /// Each statement, with the table that it writes to.
    statements: Vec<(&'static str, String)>,
    params: Vec<Param<'static>>,
}

impl Deferred {
    /// Returns whether a deferred statement writes to this table. Postgres runs the parts of a `WITH` in no
    /// fixed order, so two parts must never write to one table.
    pub fn writes_to(&self, table: &str) -> bool {
        self.statements.iter().any(|&(own, _)| own == table)
    }

    pub fn add(&mut self, table: &'static str, sql: String, params: &[Param<'_>]) {
        self.statements.push((table, sql));
        self.params.extend(params.iter().map(Param::to_static));
    }

    /// Takes all the statements as one query. For SQLite that is a script. Postgres can't prepare a script, so
    /// it gets a `WITH`.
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

/// Replaces the question marks in the SQL with `$1`, `$2` and so on.
fn numbered(sql: &str) -> String {
    let piece = |(number, text)| if number == 0 { String::from(text) } else { format!("${number}{text}") };
    sql.split('?').enumerate().map(piece).collect()
}
