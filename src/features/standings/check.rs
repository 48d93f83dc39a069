//! The report of what needs attention before the standings are published.

use serde::Deserialize;

use crate::{
    league::{Refusal, Week, money::Money},
    projections::{Concern, Figures, bowlers::blinds_on_offer, concerns, money::party_name},
    reports::{
        Block, Cell, Document, Link, Table, capitalized,
        cells::{self, bowler_cell, postponement_note, team_cell},
        listed, row,
    },
};

/// What needs attention before the standings go up, and what to do about it
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct Check {
    /// Through this week, and not the last one under way
    #[arg(long)]
    pub week: Option<Week>,
}

impl Check {
    /// Returns the report. `of_money` holds the concerns about money, which the caller supplies only for a
    /// reader who may see them.
    pub fn document(&self, figures: &Figures<'_>, of_money: Vec<Concern>) -> Result<Document, Refusal> {
        let through = figures.week_or_current(self.week)?;
        let mut concerns = [concerns::concerns(figures, through), of_money].concat();
        concerns.sort_by_key(|concern| concern.kind().0);
        let mut document = cells::document(figures, format!("Check {}", cells::through(figures, through)));
        let mut data = Table::new(["kind", "week", "name", "problem", "advice"]);
        for concerns in concerns.chunk_by(|a, b| a.kind() == b.kind()) {
            let (_, kind) = concerns[0].kind();
            let mut table = Table::new(["week", "name:Who", "problem:What"]);
            for concern in concerns {
                let week = concern.week();
                let who = concern.who(figures);
                let what = concern.problem(figures);
                let cells = row![week, who, Cell::from(what).link(concern.link())];
                data.push([row![kind], cells.clone(), row![concern.advice()]].concat());
                table.push(cells);
            }
            document.push(Block::Heading(capitalized(&kind.replace('_', " "))));
            document.push(table.without_blank("week"));
            document.push(Block::Text(concerns[0].advice().into()));
        }
        if concerns.is_empty() {
            document.push(Block::Text("Nothing needs attention.".into()));
        }
        Ok(Document { data: Some(data), ..document })
    }
}

impl Concern {
    /// Returns the concern's position in the report, and the name that programs read, which must never change.
    pub fn kind(&self) -> (u8, &'static str) {
        match self {
            Self::InProgress { .. } => (1, "game_in_progress"),
            Self::MissingScores { .. } => (2, "missing_scores"),
            Self::PendingMatch { .. } => (3, "pending_match"),
            Self::NoMatch { .. } => (4, "no_match"),
            Self::FarFromAverage { .. } => (5, "far_from_average"),
            Self::SlippedPlaces { .. } => (6, "slipped_places"),
            Self::LikelyDuplicate { .. } => (7, "likely_duplicate"),
            Self::PlayoffTie { .. } => (8, "playoff_tie"),
            Self::NotInThePlayoff { .. } => (9, "not_in_the_playoff"),
            Self::OverTheCap { .. } => (10, "over_the_cap"),
            Self::BowlersNotCarried { .. } => (11, "bowlers_not_carried"),
            Self::NoMemberNumber { .. } => (12, "no_member_number"),
            Self::InArrears { .. } => (13, "in_arrears"),
            Self::NotBanked { .. } => (14, "not_banked"),
            Self::BankDiffers { .. } => (15, "bank_differs"),
            Self::Overdrawn { .. } => (16, "overdrawn"),
        }
    }

    pub fn week(&self) -> Option<Week> {
        match *self {
            Self::InProgress { week, .. }
            | Self::MissingScores { week, .. }
            | Self::PendingMatch { week, .. }
            | Self::NoMatch { week, .. }
            | Self::SlippedPlaces { week, .. }
            | Self::PlayoffTie { week, .. }
            | Self::NotInThePlayoff { week, .. }
            | Self::OverTheCap { week, .. }
            | Self::BowlersNotCarried { week }
            | Self::FarFromAverage { week, .. } => Some(week),
            Self::LikelyDuplicate { .. }
            | Self::NoMemberNumber { .. }
            | Self::InArrears { .. }
            | Self::NotBanked { .. }
            | Self::Overdrawn { .. }
            | Self::BankDiffers { .. } => None,
        }
    }

    pub fn who(&self, figures: &Figures<'_>) -> Cell {
        match self {
            Self::SlippedPlaces { team, .. }
            | Self::MissingScores { team, .. }
            | Self::NoMatch { team, .. }
            | Self::OverTheCap { team, .. }
            | Self::NotInThePlayoff { team, .. } => team_cell(figures, *team),
            Self::PlayoffTie { teams, .. } => {
                listed(teams.iter().map(|&team| figures.season.team_name(team))).into()
            }
            Self::PendingMatch { pairing, week, .. } => {
                capitalized(&figures.season.match_name(pairing, *week)).into()
            }
            Self::BowlersNotCarried { .. } => "Every bowler".into(),
            Self::InArrears { party, .. } => party_name(figures, *party).into(),
            Self::NotBanked { .. } => "The cash box".into(),
            Self::BankDiffers { .. } => "The bank".into(),
            Self::Overdrawn { account, .. } => account.title().into(),
            Self::InProgress { bowler, .. }
            | Self::FarFromAverage { bowler, .. }
            | Self::NoMemberNumber { bowler }
            | Self::LikelyDuplicate { bowler, .. } => bowler_cell(figures, *bowler),
        }
    }

    fn link(&self) -> Option<Link> {
        Some(match *self {
            Self::InArrears { party, .. } => Link::Statement(party),
            Self::NotBanked { .. } | Self::BankDiffers { .. } | Self::Overdrawn { .. } => return None,
            Self::InProgress { week, bowler, game } | Self::FarFromAverage { week, bowler, game, .. } => {
                Link::Game { bowler, week, number: game }
            }
            Self::MissingScores { week, .. }
            | Self::SlippedPlaces { week, .. }
            | Self::NoMatch { week, .. }
            | Self::PlayoffTie { week, .. }
            | Self::NotInThePlayoff { week, .. }
            | Self::BowlersNotCarried { week }
            | Self::OverTheCap { week, .. } => Link::Week(week),
            Self::PendingMatch { week, ref pairing, .. } => Link::WhyMatch(pairing.team, week),
            Self::LikelyDuplicate { of: bowler, .. } | Self::NoMemberNumber { bowler } => {
                Link::Bowler(bowler)
            }
        })
    }

    pub fn problem(&self, figures: &Figures<'_>) -> String {
        match self {
            Self::InProgress { game, .. } => format!("Game {game} is not finished"),
            Self::MissingScores { week, team, games } => {
                let blinds: Vec<_> = blinds_on_offer(figures, *team, *week)
                    .iter()
                    .map(|person| figures.name(person.id))
                    .collect();
                let choice = if blinds.len() > 1 {
                    format!(". Blinds are taken in this order: {}", blinds.join("; "))
                } else {
                    String::new()
                };
                let numbers: Vec<_> = games.iter().map(u8::to_string).collect();
                let plural = if games.len() == 1 { "" } else { "s" };
                format!("The lineup is short in game{plural} {}{choice}", numbers.join(", "))
            }
            Self::PendingMatch { week, pairing, points } => {
                let note = postponement_note(figures, pairing, *week).map(|note| format!(", {note}"));
                format!("Points undecided: {points}{}", note.unwrap_or_default())
            }
            Self::NotInThePlayoff { .. } => "Bowled a game that is in none of its playoff matches".into(),
            Self::NoMatch { .. } => "Bowled with no match on the schedule, so won no points".into(),
            Self::FarFromAverage { game, pins, average, .. } => {
                format!("{pins} in game {game}, on an average of {average}")
            }
            Self::SlippedPlaces { game, bowlers, .. } => {
                let names: Vec<_> = bowlers.iter().map(|&bowler| figures.name(bowler)).collect();
                format!(
                    "The lineup changed in game {game}, and these lost their places: {}",
                    names.join("; ")
                )
            }
            Self::PlayoffTie { .. } => "The playoff's match ended level".into(),
            Self::OverTheCap { average, cap, .. } => {
                format!("The lineup's averages add up to {average}, over the cap of {cap}")
            }
            Self::BowlersNotCarried { .. } => {
                "The standings are carried over, but no bowler's pins, games or highs are".into()
            }
            Self::LikelyDuplicate { of, .. } => format!("May be {}", figures.name(*of)),
            Self::NoMemberNumber { .. } => "Has bowled, and has no member number".into(),
            Self::InArrears { owes, limit, .. } => format!("Owes {owes}, over the limit of {limit}"),
            Self::NotBanked { amount } => format!("{amount} has not been banked within seven days"),
            Self::Overdrawn { by, .. } => format!("By the books it is {by} below zero"),
            Self::BankDiffers { date, by } => {
                format!(
                    "On {date} it had {} {} than the books",
                    by.abs(),
                    if *by > Money::ZERO { "more" } else { "less" }
                )
            }
        }
    }

    pub fn advice(&self) -> &'static str {
        match self {
            Self::InProgress { .. } => "Finish the game with `roll`, or give its total with `correct game`.",
            Self::MissingScores { .. } => {
                "Add the scores with `record` or `import scores`: a for an absent bowler, v for a vacancy."
            }
            Self::PendingMatch { .. } => {
                "Record the scores, or use `match forfeit`. Until then the standings show the points as pending."
            }
            Self::NoMatch { .. } => {
                "Add the match with `schedule pair`, or move the scores to their week with `correct bowler`."
            }
            Self::FarFromAverage { .. } => {
                "Compare it with the recap sheet. If it was mistyped, fix it with `correct game`. If it is right, say so with `confirm`."
            }
            Self::SlippedPlaces { .. } => {
                "A bowler keeps one position all night. With `correct lineup`, name each substitute next after the bowler who left."
            }
            Self::PlayoffTie { .. } => {
                "Bowl the extra frames, and name their winner with `playoff tie-break`."
            }
            Self::NotInThePlayoff { .. } => {
                "If it was bowled, it may stay, and counts in the averages. If not, strike it out with `void`."
            }
            Self::OverTheCap { .. } => {
                "If the league's rules take points for it, use `match forfeit` or `match ruling`."
            }
            Self::BowlersNotCarried { .. } => {
                "Averages and prizes need them. Use `import roster --carry` on the old program's roster, or `roster carry`."
            }
            Self::LikelyDuplicate { .. } => {
                "Join one person's records with `people merge`. Give two people member numbers with `people edit`."
            }
            Self::InArrears { .. } => {
                "Collect it with `money pay`. `money statement` shows how it came about."
            }
            Self::NotBanked { .. } => {
                "Record it with `money deposit`, or with `money spend` what was paid out of the box."
            }
            Self::Overdrawn { .. } => {
                "Look in `money journal` for a missing payment, deposit or opening balance."
            }
            Self::BankDiffers { .. } => {
                "Hold `money journal` against the statement, and record what is missing."
            }
            Self::NoMemberNumber { .. } => {
                "The association needs it for the final averages. Give it with `people edit`."
            }
        }
    }
}
