//! Taking an entry back by appending its reversal.

use std::collections::{BTreeMap, BTreeSet};

use super::Draft;
use crate::league::{
    Action, EntryNumber, Event, Footprint, LeagueEvent, Recorded, Refusal, SeasonEvent, Stream, Undone,
    Undos, names, refusal, refuse,
};

/// What the log says about an entry and all that came after it.
#[derive(Debug, Default)]
pub struct UndoEvidence {
    pub undos: Undos,
    /// For an undo, the entry whose effect it took away or brought back. Any other stands for itself.
    pub events: Vec<Recorded>,
    /// The same for each later entry that is in force.
    pub later: BTreeMap<EntryNumber, Footprint>,
    /// Every event of the streams that `events` touch.
    pub streams: Vec<Recorded>,
}

impl UndoEvidence {
    pub fn original(&self, entry: EntryNumber) -> EntryNumber {
        Undone::original(&self.undos, entry).0
    }
}

impl Draft {
    /// The seasons that the entry touched must be loaded.
    pub fn undo(&mut self, target: EntryNumber, mut evidence: UndoEvidence) -> Result<(), Refusal> {
        let undone = Undone::by(&evidence.undos);
        if let Some(by) = undone.undo_of(target) {
            refuse!(
                AlreadyExists,
                "entry {target} was already undone, by entry {by}",
                "undo that one to bring it back"
            );
        }
        self.check_reversible(target, &evidence)?;
        check_nothing_rests_on(target, &evidence, &undone)?;

        evidence.undos.insert(self.entry, target);
        let undone = Undone::by(&evidence.undos);
        let streams = Stream::all_of(&evidence.events);
        streams.iter().for_each(|&stream| self.state.forget(stream));
        for recorded in &evidence.streams {
            self.state.apply(recorded, &undone).map_err(|misfit| {
                refusal!(
                    InUse,
                    format!("entry {} would no longer fit ({misfit})", recorded.entry),
                    "undo it first"
                )
            })?;
        }
        streams.into_iter().try_for_each(|stream| self.add(stream, Event::EntryUndone(target)))?;
        self.undoes = Some(target);
        self.check_still_sound().map_err(|Refusal { problem, mends, .. }| {
            let last = evidence.later.keys().next_back().unwrap_or(&target);
            let problem = format!(
                "without entry {target}, what was recorded up to entry {last} can't stand: {problem}"
            );
            Refusal { mends, ..refusal!(InUse, problem) }
        })
    }

    fn check_reversible(&self, target: EntryNumber, evidence: &UndoEvidence) -> Result<(), Refusal> {
        for recorded in &evidence.events {
            let closed = recorded.stream.season().is_some_and(|season| self.state.season(season).is_closed());
            match &recorded.event {
                Event::League(LeagueEvent::BowlerErased { .. }) => {
                    refuse!(InvalidValue, "entry {target} erased a person, and that can't be undone")
                }
                Event::Season(event)
                    if matches!(
                        **event,
                        SeasonEvent::SeasonClosed { .. } | SeasonEvent::SeasonReopened {}
                    ) =>
                {
                    refuse!(
                        InvalidValue,
                        "entry {target} closed or reopened the season",
                        Action::SeasonReopen,
                        Action::SeasonClose
                    )
                }
                _ if closed => {
                    refuse!(SeasonClosed, "entry {target} is in a closed season", Action::SeasonReopen)
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// An undo can bring back a game, a name or a number whose place has since been taken.
    fn check_still_sound(&self) -> Result<(), Refusal> {
        self.games().try_for_each(|game| self.check_game(game.id))?;
        let (teams, people) = (&self.season().teams, self.people());
        let seasons = self.state.league.seasons.iter().map(|season| &season.name);
        let team_names = teams.values().map(|team| &team.name);
        if let Some(name) = first_repeated(seasons).or_else(|| first_repeated(team_names)) {
            refuse!(AlreadyExists, "two would be named \"{name}\"", "rename one");
        }
        if let Some(number) = first_repeated(teams.values().map(|team| team.number.to_string())) {
            refuse!(AlreadyExists, "two teams would have the number {number}", "add the team afresh");
        }
        if let Some(number) = first_repeated(people.iter().filter_map(|person| people.member_id(person))) {
            refuse!(
                AlreadyExists,
                "two people would have the member number {number}",
                "change the other's first"
            );
        }
        Ok(())
    }
}

fn first_repeated<T: AsRef<str>>(mut names: impl Iterator<Item = T>) -> Option<T> {
    let mut seen = BTreeSet::new();
    names.find(|name| !seen.insert(names::key(name.as_ref())))
}

fn check_nothing_rests_on(
    target: EntryNumber,
    evidence: &UndoEvidence,
    undone: &Undone,
) -> Result<(), Refusal> {
    let own = Footprint::of(&evidence.events);
    for (&later, footprint) in evidence.later.iter().rev().filter(|&(&later, _)| !undone.contains(later)) {
        let original = evidence.original(later);
        // An undo of something that came after the target leaves things as they were just after it.
        if original != later && original > target {
            continue;
        }
        if footprint.changes_the_same_fact_as(&own) {
            refuse!(
                InUse,
                "entry {later} has since changed what entry {target} recorded",
                "undo that one first"
            );
        }
        if footprint.uses_what_was_made_by(&own) && !undone.contains(original) {
            refuse!(InUse, "entry {later} uses what entry {target} created", "undo that one first");
        }
        if own.uses_what_was_made_by(footprint) && undone.contains(original) {
            refuse!(InUse, "entry {later} took away something that this needs", "undo that one first");
        }
    }
    Ok(())
}
