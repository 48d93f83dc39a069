//! Decisions about which teams meet in a week.

use std::collections::HashMap;

use super::{SeasonDraft, WeekDraft, scheduled_night, weeks_in_words};
use crate::league::{Action, GameRange, Input, Match, Refusal, SeasonEvent, TeamId, Week, refuse, warning};

impl SeasonDraft {
    /// Replaces the week's matches. Changing the opponent of a team that has bowled is a correction.
    pub fn pair_week(
        &mut self,
        week: Week,
        matches: Vec<Match>,
        position_round: bool,
    ) -> Result<(), Refusal> {
        let night = scheduled_night(self, week)?;
        if let Some((twice, games)) = booked_twice(&matches) {
            let name = self.season().team_name(twice);
            match games {
                Some(games) => refuse!(
                    InvalidValue,
                    format!("{name} has two matches in {} of week {week}", games.in_words())
                ),
                None => refuse!(
                    InvalidValue,
                    "{name} is in week {week} twice",
                    "give each of its matches its own games"
                ),
            }
        }
        if (&night.matches, night.position_round) == (&matches, position_round) {
            return Ok(());
        }
        if self.season().playoff_in(week).is_some() {
            refuse!(
                InUse,
                "week {week} is the playoff's",
                Action::PlayoffArrange.purpose("to move that"),
                Action::PlayoffCancel
            );
        }
        let has_bowled = |team| self.games_of_week(week).any(|game| game.placement.team == Some(team));
        let is_kept = |old: &Match| matches.iter().any(|new| new.has_the_teams_of(old));
        let broken_up: Vec<_> = night.matches.iter().filter(|old| !is_kept(old)).collect();
        let is_correction = broken_up.iter().any(|old| old.teams().any(has_bowled));
        let special = broken_up.iter().find(|old| old.teams().any(|team| night.has_special_result(team)));
        if let Some(old) = special {
            let name = self.season().match_name(old, week);
            self.warn(warning!(
                ProbableMistake,
                "{name} in week {week} has a forfeit, a postponement or a ruling, which would pass to other opponents",
                "take that back first",
                "keep the two teams together"
            ));
        }
        self.is_correction |= is_correction;
        self.season_event(SeasonEvent::WeekPaired { week, matches, position_round })
    }

    /// Adds one match to the week. The opponents that it displaces are paired with each other.
    pub fn pair_match(&mut self, week: Week, mut new: Match) -> Result<(), Refusal> {
        let night = scheduled_night(self, week)?;
        let season = self.season();
        if let Some(gone) = new.teams().find(|&team| !season.plays(team, week)) {
            refuse!(
                InvalidValue,
                format!("{} has withdrawn by week {week}", season.team_name(gone)),
                "give BYE"
            );
        }
        let mut matches = night.matches.clone();
        let position_round = night.position_round;
        let is_in_the_way = |old: &&Match| old.is_during(&new) && old.teams().any(|team| new.has(team));
        if let Some(old) = matches.iter().filter(is_in_the_way).find(|old| old.games != new.games) {
            refuse!(
                InUse,
                format!("week {week} has {}, which is over other games", season.match_name(old, week)),
                Input::Games.give("the same games"),
                Action::ImportSchedule.purpose("to divide the night another way")
            );
        }
        let other_games: Vec<_> = matches.extract_if(.., |old| old.games != new.games).collect();
        let own = matches.iter().position(|old| old.has(new.team));
        let is_bye = |old: &Match| old.teams().filter(|&team| season.plays(team, week)).count() == 1;
        let other = match new.opponent {
            Some(opponent) => matches.iter().position(|old| old.has(opponent)),
            None => own.filter(|&own| is_bye(&matches[own])).or_else(|| matches.iter().position(is_bye)),
        };
        let mut places: Vec<usize> = own.into_iter().chain(other).collect();
        places.dedup();

        let displaced = places.iter().flat_map(|&place| matches[place].teams());
        let mut displaced = displaced.filter(|&team| !new.has(team) && season.plays(team, week));
        let lanes_at = |index: usize| matches[*places.get(index)?].lanes.clone();
        let rest = displaced.next().map(|team| Match {
            team,
            opponent: displaced.next(),
            lanes: lanes_at(1),
            games: new.games,
        });
        let vacated = lanes_at(0);
        new.lanes = new.lanes.or(vacated.clone());

        places.sort_unstable();
        places.iter().rev().for_each(|&place| _ = matches.remove(place));
        let first = places.first().copied().unwrap_or(matches.len());
        matches.splice(first..first, rest);
        // The match that had the requested lanes moves to the vacated lanes.
        if let Some(holder) = matches.iter_mut().find(|old| old.lanes.is_some() && old.lanes == new.lanes) {
            holder.lanes = vacated;
        }
        matches.insert(first, new);
        matches.extend(other_games);
        matches.sort_by_key(|pairing| pairing.games);
        self.pair_week(week, matches, position_round)
    }

    /// Gives a team that joins late the place of the bye, or of a team that withdrew, in every week starting
    /// with `from`.
    pub fn fill_byes(&mut self, team: TeamId, from: Week) -> Result<(), Refusal> {
        let nights = self.season().nights.range(from..).filter(|(_, night)| !night.matches.is_empty());
        let nights: Vec<_> = nights.map(|(&week, night)| (week, night.clone())).collect();
        let mut full = Vec::new();
        for (week, mut night) in nights {
            let plays = |team: &TeamId| self.season().plays(*team, week);
            // The new team takes the same place every week, so that it meets each other team in turn.
            let open_place = |old: &Match| match old.teams().filter(|team| !plays(team)).min() {
                None => old.opponent.is_none().then_some(None),
                gone => Some(gone),
            };
            let mut taken: Vec<Match> = Vec::new();
            while let Some(bye) = (night.matches.iter_mut())
                .filter(|old| open_place(old).is_some() && !taken.iter().any(|own| own.is_during(old)))
                .min_by_key(|old| open_place(old))
            {
                let other = bye.teams().find(plays);
                bye.team = other.unwrap_or(team);
                bye.opponent = other.and(Some(team));
                taken.push(bye.clone());
            }
            if taken.is_empty() {
                full.push(week);
            }
            self.pair_week(week, night.matches, night.position_round)?;
        }
        if let Some(weeks) = weeks_in_words(full) {
            let name = self.season().team_name(team);
            let afresh =
                Action::ScheduleGenerate.with(Input::FromWeek, from).purpose("to replace the schedule");
            let warning =
                warning!(NoMatch, "{name} has no match in {weeks}, where there is no bye to take", afresh);
            self.warn(warning);
        }
        Ok(())
    }
}

/// Returns a match's range of games in its stored form, which is `None` if the match covers the whole
/// night.
pub fn match_games(
    draft: &WeekDraft,
    week: Week,
    games: Option<GameRange>,
) -> Result<Option<GameRange>, Refusal> {
    let last = draft.season().games_in(week);
    match games {
        Some(games) if games.last > last => {
            refuse!(InvalidValue, format!("week {week} has no game {}", games.last), "give 1 to {last}")
        }
        games => Ok(games.filter(|&games| games != GameRange { first: 1, last })),
    }
}

/// Returns a team that would bowl two matches at once, with the games of the later match in the list.
fn booked_twice(matches: &[Match]) -> Option<(TeamId, Option<GameRange>)> {
    let mut booked: HashMap<TeamId, Vec<&Match>> = HashMap::new();
    for (pairing, team) in matches.iter().flat_map(|pairing| pairing.teams().map(move |team| (pairing, team)))
    {
        let own = booked.entry(team).or_default();
        if own.iter().any(|other| other.is_during(pairing)) {
            return Some((team, pairing.games));
        }
        own.push(pairing);
    }
    None
}
