use std::collections::BTreeMap;

use async_trait::async_trait;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        CommandContext, Result,
        imports::{Import, begin, meant_by},
    },
    league::{
        Code, GameId, Input, LineupSlot, OnConflict, Refusal, Score, Season, Week, WeekDraft, check_game,
        names, recorded_game, refuse, team_of, usual_position,
    },
    scoring,
    sheets::{self, Calendar, ImportedRows, RollRow, Source, Systems},
};

/// Record one game's balls from a rolls file, an event for each line
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct ImportRolls {
    #[arg(long)]
    pub week: Week,
    /// Which game of the night
    #[arg(long)]
    pub game: u8,
    /// The team that substitutes in the file bowl for
    #[arg(long)]
    pub team: Option<String>,
    /// When it was bowled, for a pre-bowl or a make-up
    #[arg(long)]
    pub date: Option<NaiveDate>,
    /// Accept games that are not finished
    #[arg(long)]
    #[serde(default)]
    pub partial: bool,
    /// Change games that are already recorded. It needs a reason
    #[arg(long)]
    #[serde(default)]
    pub correct: bool,
    /// Add bowlers whom the league doesn't know yet
    #[arg(long)]
    #[serde(default)]
    pub add_bowlers: bool,
    /// Who a name in the file is, as in "Bob=Robert Ito"
    #[arg(long, value_name = "NAME=BOWLER")]
    #[serde(default)]
    pub name: Vec<String>,
}

#[async_trait]
impl Import for ImportRolls {
    const ACTION: &'static str = "import-rolls";
    type Parsed = ImportedRows<RollRow>;

    fn systems(&self, season: &Season) -> Systems {
        Systems::only(season.scoring_in(self.week))
    }

    fn parse(&self, source: &Source, _: &Calendar) -> Result<Self::Parsed, Refusal> {
        sheets::read_rolls(source)
    }

    async fn decide(&self, sheet: &Self::Parsed, context: &mut CommandContext) -> Result<()> {
        let draft = context.week(self.week).await?;
        draft.season().check_week(self.week)?;
        let mut problems = begin(sheet, draft);
        let mut by_name: BTreeMap<String, Vec<&RollRow>> = BTreeMap::new();
        sheet.rows.iter().for_each(|row| {
            by_name.entry(names::person_key(meant_by(&self.name, &row.bowler.value))).or_default().push(row)
        });
        let mut bowlers: Vec<_> = by_name.into_values().collect();
        bowlers.sort_by_key(|rows| rows[0].bowler.place.line());

        let mut games = Vec::new();
        for rows in &bowlers {
            let place = &rows[0].bowler.place;
            let slot = self.slot(draft, &rows[0].bowler.value, bowlers.len() == 1);
            let card = self.card(rows, draft.season());
            games.extend(
                problems
                    .note(place, slot)
                    .zip(problems.note(place, card))
                    .map(|(slot, card)| (slot, card, place)),
            );
        }
        // Substitutes are recorded last, so that they take the positions that are left.
        games.sort_by_key(|&(slot, ..)| usual_position(draft, slot, self.game).is_none());
        for (slot, card, place) in games {
            let recorded = self.record(draft, slot, card).and_then(|game| check_game(draft, game));
            problems.note(place, recorded);
        }
        Ok(problems.finish()?)
    }
}

impl ImportRolls {
    /// Returns the lineup slot for a name in the file. A file often has both teams of a match, so `--team`
    /// doesn't move the opponents to that team.
    fn slot(&self, draft: &mut WeekDraft, name: &str, is_alone: bool) -> Result<LineupSlot, Refusal> {
        let named = self
            .team
            .as_deref()
            .map(|team| draft.season().find_team(team).map(|team| team.id))
            .transpose()?;
        let name = meant_by(&self.name, name);
        let bowler = draft.find_or_add(name, None, named.map(|team| (team, self.week)), self.add_bowlers)?;
        let own = team_of(draft, bowler, self.week);
        let in_the_match =
            |own| named.is_some_and(|team| draft.season().teams_with(team, self.week, None).contains(&own));
        let team = match (own, named) {
            (Ok(own), Some(_)) if !is_alone && in_the_match(own) => own,
            (_, Some(named)) => named,
            (own, None) => own?,
        };
        Ok(LineupSlot {
            week: self.week,
            bowler: Some(bowler),
            team: Some(team),
            position: None,
            date: self.date,
        })
    }

    fn card(&self, rows: &[&RollRow], season: &Season) -> Result<scoring::Game, Refusal> {
        let mut card = scoring::Game::under(season.scoring_in(self.week));
        for RollRow { mark, .. } in rows {
            card.roll_mark(&mark.value)
                .map_err(|error| Code::IllegalBall.because(error).at(mark.place.clone()))?;
        }
        if !self.partial
            && let Some(turn) = card.next_turn()
        {
            refuse!(
                UnfinishedGame,
                format!("{}'s game stops in frame {}", rows[0].bowler.value, turn.frame),
                "add its other balls",
                Input::Partial
            );
        }
        Ok(card)
    }

    fn record(
        &self,
        draft: &mut WeekDraft,
        slot: LineupSlot,
        card: scoring::Game,
    ) -> Result<GameId, Refusal> {
        match recorded_game(draft, slot, self.game, |_| false).map(|game| game.id) {
            Some(game) => draft
                .reconcile(game, slot, Score::Balls(card.into()), OnConflict::correct_if(self.correct))
                .map(|()| game),
            None => draft.record_game(
                LineupSlot { position: usual_position(draft, slot, self.game), ..slot },
                self.game,
                Score::Balls(card.into()),
            ),
        }
    }
}
