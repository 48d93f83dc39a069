//! What the keypad's address says: the team, the game, the day, and who is about to bowl.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use crate::{league::TeamId, web::ui::Urls};

/// What is left out follows from the turn.
#[derive(Default, Clone)]
pub struct Choice {
    pub team: Option<TeamId>,
    pub game: Option<u8>,
    /// This game, or the first after it that is unfinished.
    pub from: Option<u8>,
    /// The line that the scorer tapped.
    pub position: Option<u8>,
    /// The position whose ball was just taken back, which bowls again.
    pub again: Option<u8>,
    /// The position that just rolled, which finishes its frame.
    pub rolled: Option<u8>,
    /// The day that the games are bowled on.
    pub on: Option<NaiveDate>,
    /// By team, game and position. A substitute is recorded with their first ball, and until then every link keeps them.
    pub substitutes: BTreeMap<(TeamId, u8, u8), String>,
}

impl Choice {
    /// `None` where a number or a date is not one.
    pub fn read(query: Vec<(String, String)>) -> Option<Self> {
        let (mut choice, mut put_in) = (Self::default(), None);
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
                    let seat = (team.parse().ok()?, game.parse().ok()?, position.parse().ok()?);
                    choice.substitutes.insert(seat, value);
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

    /// Nobody has two positions in one game, so it takes them out of any other.
    pub fn put_in(&mut self, seat: (TeamId, u8, u8), name: String) {
        self.substitutes.retain(|&(_, game, _), other| game != seat.1 || *other != name);
        self.substitutes.insert(seat, name);
    }

    /// What lasts from one page to the next.
    pub fn lasting(&self) -> Vec<(String, String)> {
        let seat = |((team, game, position), name): (&(TeamId, u8, u8), &String)| {
            (format!("in-{team}-{game}-{position}"), name.clone())
        };
        self.on
            .map(|day| ("on".into(), day.to_string()))
            .into_iter()
            .chain(self.substitutes.iter().map(seat))
            .collect()
    }

    pub fn address(&self, urls: &Urls, path: &str, more: &[(&str, &dyn ToString)]) -> String {
        let lasting = self.lasting();
        let lasting = lasting.iter().map(|(name, value)| (name.as_str(), value as &dyn ToString));
        urls.page_with(path, &more.iter().copied().chain(lasting).collect::<Vec<_>>())
    }
}
