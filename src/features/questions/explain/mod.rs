//! Explains the arithmetic behind a figure so that a bowler can follow it. The season's figures already hold
//! every reason, so this module applies no rules. It only puts the reasons into words.

mod bowler;
mod field;
mod lineups;
mod matches;
mod place;

pub use bowler::{ExplainAverage, ExplainHandicap};
pub use matches::ExplainMatch;
pub use place::ExplainPlace;

use crate::{
    league::{BowlerId, Footprint, Refusal, SeasonId, TeamId, Week},
    projections::{Figures, Formula},
    reports::{Block, Cell, Document, LogLine, Table, Value, cells, row, words::rounded},
};

pub trait Explain {
    fn explain(&self, figures: &Figures<'_>) -> Result<Explanation, Refusal>;
}

/// The explanation of a figure. It lacks the corrections that touched the figure, which only the log knows.
pub struct Explanation {
    document: Document,
    /// The document's steps as a table, for CSV and JSON.
    steps: Table,
    pub sources: FigureSources,
}

/// The weeks, bowlers and teams that a figure depends on.
pub struct FigureSources {
    season: SeasonId,
    through: Week,
    bowlers: Vec<BowlerId>,
    teams: Vec<TeamId>,
    /// The teams that matter only in the week `through`, and not in earlier weeks.
    teams_that_night: Vec<TeamId>,
}

impl FigureSources {
    pub fn include(&self, footprint: &Footprint) -> bool {
        let names_one_of = |teams: &[TeamId]| teams.iter().any(|&team| footprint.names_team(team));
        let names_anyone = self.bowlers.iter().any(|&bowler| footprint.names_bowler(bowler))
            || names_one_of(&self.teams)
            || (names_one_of(&self.teams_that_night) && footprint.names_week(self.season, self.through));
        (names_anyone || footprint.bears_on_everyone()) && footprint.bears_on(self.season, self.through)
    }
}

impl Explanation {
    fn new(figures: &Figures<'_>, title: String, through: Week) -> Self {
        let (bowlers, teams, teams_that_night) = Default::default();
        let sources = FigureSources { season: figures.season_id, through, bowlers, teams, teams_that_night };
        Self {
            document: cells::document(figures, title),
            steps: Table::new(["topic", "value", "explanation"]),
            sources,
        }
    }

    fn say(&mut self, topic: &str, value: impl Into<Cell>, sentence: String) {
        self.steps.push(row![topic, value.into(), &sentence]);
        self.document.push(Block::Text(sentence));
    }

    /// Adds a table to the document. Each row except the totals also becomes a step, whose value comes from the
    /// column that `value` names.
    fn show(&mut self, topic: &str, value: &str, table: Table) {
        let rows = &table.rows[..table.rows.len() - table.total_rows];
        let values = table.cells_named(value);
        for (cells, value) in rows.iter().zip(values) {
            let filled = table.columns.iter().zip(cells).filter(|(_, cell)| cell.value != Value::Blank);
            let parts: Vec<_> =
                filled.map(|(column, cell)| format!("{}: {}", column.label, cell.value)).collect();
            self.steps.push(row![topic, value.clone(), parts.join("; ")]);
        }
        if !rows.is_empty() {
            self.document.push(table);
        }
    }

    /// Returns the document without corrections, for a caller that has the season's figures but not its log.
    pub fn without_corrections(self) -> Document {
        self.document
    }

    pub fn with_corrections(mut self, league: &crate::league::League, corrections: &[LogLine]) -> Document {
        if corrections.is_empty() {
            self.say("correction", Value::Blank, "No correction has touched it.".to_owned());
        } else {
            self.document.push(Block::Heading("Corrections that touched it".to_owned()));
        }
        for line in corrections {
            let reason = line.reason.as_ref().map(|reason| format!(" Reason: {reason}")).unwrap_or_default();
            let sentence = format!(
                "{}: {}.{reason}",
                crate::reports::local_time(league, line.recorded_at),
                line.summary
            );
            self.say("correction", line.entry_cell(), sentence);
        }
        Document { data: Some(self.steps), ..self.document }
    }
}

/// Writes out a handicap formula, such as `90% of (220 − 163), rounded down, is 51`, followed by any limit that
/// applied.
fn working(formula: Formula, average: i32) -> String {
    let unlimited = formula.before_limits(average);
    let pins = formula.pins(average);
    let limit = match pins.cmp(&unlimited) {
        std::cmp::Ordering::Less => format!(", and the league's maximum brings that down to {pins}"),
        std::cmp::Ordering::Greater => format!(", but it can't be less than {pins}"),
        std::cmp::Ordering::Equal => String::new(),
    };
    format!(
        "{} of ({} − {average}), {}, is {unlimited}{limit}",
        formula.percent,
        formula.basis,
        rounded(formula.rounding)
    )
}
