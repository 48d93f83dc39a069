//! An undo's advice, followed on random histories.

use fastrand::Rng;

use super::*;
use crate::league::{Action, Input, Step, Undos};

/// A log, and the draft of its next entry.
struct History {
    events: Vec<Recorded>,
    undos: Undos,
}

impl History {
    fn draft(&self) -> Draft {
        let mut state = State::default();
        let undone = Undone::by(&self.undos);
        self.events.iter().for_each(|recorded| state.apply(recorded, &undone).unwrap());
        let season_id = state.league.seasons.first().map(|season| season.id).unwrap_or_default();
        let entry = EntryNumber(self.newest() + 1);
        let mut draft = Draft::new(state, entry, Position(self.events.len() as i64));
        draft.with_season(season_id);
        draft
    }

    fn newest(&self) -> i64 {
        self.events.last().map_or(0, |last| last.entry.0)
    }

    fn record(&mut self, decide: impl FnOnce(&mut Draft) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let mut draft = self.draft();
        decide(&mut draft)?;
        self.undos.extend(draft.undoes.map(|target| (draft.entry, target)));
        self.events.extend(draft.events.clone());
        Ok(())
    }

    fn undo(&mut self, target: EntryNumber) -> Result<(), Refusal> {
        let mut evidence = UndoEvidence::after(self.undos.clone());
        let original = evidence.original(target);
        let older = evidence.disturbed_since(original);
        let others = self.events.iter().filter(|it| it.entry > original || older.contains(&it.entry));
        others.for_each(|recorded| evidence.note(recorded));
        evidence.events = self.events.iter().filter(|it| it.entry == original).cloned().collect();
        let streams = Stream::all_of(&evidence.events);
        evidence.streams = self.events.iter().filter(|it| streams.contains(&it.stream)).cloned().collect();
        self.record(|draft| draft.undo(target, evidence))
    }

    /// As a secretary would: whatever is named is undone first, and then this is tried again.
    fn follow_advice(&mut self, target: EntryNumber, tries: &mut u32) -> Result<(), Refusal> {
        loop {
            *tries += 1;
            assert!(*tries < 500, "the advice for entry {target} never ends");
            let Err(refusal) = self.undo(target) else { return Ok(()) };
            let named = refusal.fixes.iter().find_map(|fix| match &fix.step {
                Step::Use { action: Action::Undo, with } if refusal.code == Code::InUse => {
                    Some(with[0].clone())
                }
                _ => None,
            });
            let Some((Input::Entry, first)) = named else { return Err(refusal) };
            if let Err(cannot) = self.follow_advice(first.parse().unwrap(), tries) {
                assert_ne!(cannot.code, Code::InvalidValue, "entry {first} was named, and can't be undone");
                assert_ne!(cannot.code, Code::AlreadyExists, "entry {first} was named, and is undone");
                return Err(cannot);
            }
        }
    }
}

fn anything(draft: &mut SeasonDraft, random: &mut Rng) -> Result<(), Refusal> {
    let week = Week(random.u16(1..=2));
    let day = chrono::NaiveDate::from_ymd_opt(2026, 9, random.u32(1..=28));
    let bowler = random.choice(draft.people().iter().map(|person| person.id).collect::<Vec<_>>());
    let team = draft.season().teams.keys().next().copied();
    let (Some(bowler), Some(team)) = (bowler, team) else { return Ok(()) };
    let slot = LineupSlot { week, bowler: Some(bowler), team: Some(team), position: None, date: None };
    match random.u8(..20) {
        0..5 => draft.date_week(week, day),
        5..8 => draft.announce(week, &random.u8(..).to_string()),
        8..10 => draft.register(Details::named(format!("Bowler {}", random.alphabetic()))).map(drop),
        10..13 => draft.set_class(bowler, Some(&random.alphabetic().to_string())),
        13..19 => draft.roll(slot, 1, "1").map(drop),
        _ => draft.close_season(Vec::new()).and_then(|()| draft.reopen_season()),
    }
}

#[test]
fn following_the_advice_ends_in_success_or_in_a_true_refusal() {
    let mut undone = 0;
    let mut advised = 0;
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let mut history = History { events: Vec::new(), undos: Undos::new() };
        let start = |draft: &mut Draft| {
            let draft = &mut draft.0;
            draft.found_league("Doubles")?;
            draft.start_season("2026-27", Some(Rules::new(2, 2)))?;
            draft.form_team("Owls", None)?;
            draft.register(Details::named("Ann")).map(drop)
        };
        history.record(start).unwrap();
        for _ in 0..40 {
            if random.u8(..3) > 0 {
                _ = history.record(|draft| anything(&mut draft.0, &mut random));
                continue;
            }
            let target = EntryNumber(random.i64(1..=history.newest()));
            let mut tries = 0;
            let (original, restores) = Undone::original(&history.undos, target);
            if history.follow_advice(target, &mut tries).is_ok() {
                assert_eq!(Undone::by(&history.undos).contains(original), !restores, "seed {seed}");
                undone += 1;
                advised += u32::from(tries > 1);
            }
        }
    }
    assert!(undone > 500 && advised > 100, "{undone} undone, {advised} of them after advice");
}
