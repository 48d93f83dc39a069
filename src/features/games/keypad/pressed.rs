//! The form that a button of the keypad submits.

use maud::{Markup, html};
use serde::Deserialize;
use uuid::Uuid;

use crate::league::{Position, TeamId, Week};

/// The button that was pressed, and the score card that it acts on.
#[derive(Deserialize)]
pub struct Pressed {
    pub command_id: Uuid,
    pub week: Week,
    pub team: TeamId,
    pub team_name: String,
    pub game: u8,
    pub position: u8,
    pub bowler: String,
    #[serde(default)]
    pub is_new: bool,
    pub version: Position,
    #[serde(default)]
    pub mark: String,
    /// Whether the scorer was asked if this is a mistake, and confirmed that it isn't.
    #[serde(default)]
    pub confirmed: bool,
}

impl Pressed {
    pub(super) fn slot(&self) -> (TeamId, u8, u8) {
        (self.team, self.game, self.position)
    }

    /// Returns a form that submits these values, with the mark of whichever of `buttons` is pressed.
    pub fn form(&self, action: &str, buttons: Markup) -> Markup {
        let fields: [(&str, &dyn ToString); 10] = [
            ("command_id", &self.command_id),
            ("week", &self.week),
            ("team", &self.team),
            ("team_name", &self.team_name),
            ("game", &self.game),
            ("position", &self.position),
            ("bowler", &self.bowler),
            ("is_new", &self.is_new),
            ("version", &self.version),
            ("confirmed", &self.confirmed),
        ];
        html! { form method="post" action=(action) { (hidden(&fields)) (buttons) } }
    }
}

pub fn hidden(fields: &[(&str, &dyn ToString)]) -> Markup {
    html! { @for (name, value) in fields { input type="hidden" name=(name) value=(value.to_string()); } }
}
