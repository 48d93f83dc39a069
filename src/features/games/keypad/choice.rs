//! The state in the keypad's URL: the team, the game, the day, and who is about to bowl.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use crate::{league::TeamId, ui::Urls};

/// The scorer's choices. Anything that is left out follows from whose turn it is.
#[derive(Default, Clone)]
pub struct Choice {
    pub team: Option<TeamId>,
    pub game: Option<u8>,
    /// The game to start from. The keypad opens this game, or the first unfinished one after it.
    pub from: Option<u8>,
    /// The position whose line the scorer tapped.
    pub position: Option<u8>,
    /// The position whose ball was just taken back, which bowls again.
    pub again: Option<u8>,
    /// The position that just rolled, which finishes its frame.
    pub rolled: Option<u8>,
    /// The day that the games are bowled on.
    pub on: Option<NaiveDate>,
    /// The substitutes' names, by team, game and position. A substitute is recorded with their first ball, and
    /// until then every link carries their name.
    pub substitutes: BTreeMap<(TeamId, u8, u8), String>,
}

impl Choice {
    /// Reads the choices from a query string. Returns `None` if a number or a date doesn't parse.
    pub fn read(query: Vec<(String, String)>) -> Option<Self> {
        let mut choice = Self::default();
        let mut put_in = None;
        for (name, value) in query.into_iter().filter(|(_, value)| !value.trim().is_empty()) {
            match name.split('-').collect::<Vec<_>>()[..] {
                ["team"] => choice.team = Some(value.parse().ok()?),
                ["game"] => choice.game = Some(value.parse().ok()?),
                ["from"] => choice.from = Some(value.parse().ok()?),
                ["position"] => choice.position = Some(value.parse().ok()?),
                ["again"] => choice.again = Some(value.parse().ok()?),
                ["rolled"] => choice.rolled = Some(value.parse().ok()?),
                ["on"] => choice.on = Some(value.parse().ok()?),
                ["substitute" | "newcomer"] => put_in = Some(value.trim().to_owned()),
                ["in", team, game, position] => {
                    let slot = (team.parse().ok()?, game.parse().ok()?, position.parse().ok()?);
                    choice.substitutes.insert(slot, value);
                }
                _ => {}
            }
        }
        if let (Some(team), Some(game), Some(position), Some(name)) =
            (choice.team, choice.game, choice.position, put_in)
        {
            choice.put_in((team, game, position), name);
        }
        Some(choice)
    }

    /// Puts a substitute in a lineup slot. Nobody has two positions in one game, so this removes them from any
    /// other slot in that game.
    pub fn put_in(&mut self, slot: (TeamId, u8, u8), name: String) {
        self.substitutes.retain(|&(_, game, _), other| game != slot.1 || *other != name);
        self.substitutes.insert(slot, name);
    }

    /// Returns the query parameters that carry over from one page to the next: the day and the substitutes.
    pub fn lasting(&self) -> Vec<(String, String)> {
        let slot = |((team, game, position), name): (&(TeamId, u8, u8), &String)| {
            (format!("in-{team}-{game}-{position}"), name.clone())
        };
        self.on
            .map(|day| ("on".into(), day.to_string()))
            .into_iter()
            .chain(self.substitutes.iter().map(slot))
            .collect()
    }

    pub fn address(&self, urls: &Urls, path: &str, more: &[(&str, &dyn ToString)]) -> String {
        let lasting = self.lasting();
        let lasting = lasting.iter().map(|(name, value)| (name.as_str(), value as &dyn ToString));
        urls.page_with(path, &more.iter().copied().chain(lasting).collect::<Vec<_>>())
    }
}
