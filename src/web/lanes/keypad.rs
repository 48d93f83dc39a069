//! The keys for one ball: by count, or by the pins that stand.

use maud::{Markup, html};

use crate::scoring::{Game, Turn};

/// As the bowler sees them, from the back row.
const DECK: [&[u8]; 4] = [&[7, 8, 9, 10], &[4, 5, 6], &[2, 3], &[1]];

/// Every key keeps its place, and those that can't be this ball are off.
pub fn keypad(turn: Turn) -> Markup {
    let (clears, called) = if turn.fresh_rack { ("X", "Strike") } else { ("/", "Spare") };
    html! { div.keypad {
        @for pins in 1..=9 { button name="mark" value=(pins) disabled[pins >= turn.standing] { (pins) } }
        button name="mark" value="F" { "F" small { "Foul" } }
        button name="mark" value="-" { "–" small { "Miss" } }
        button.primary name="mark" value=(clears) { (clears) small { (called) } }
    } }
}

/// A second ball has one only where the first ball's pins were recorded.
pub fn deck(turn: Turn, balls: Option<&Game>) -> Markup {
    let left = balls.and_then(Game::standing);
    let stands = |pin: u8| left.is_none_or(|leave| leave.pins().any(|own| own == pin));
    html! {
        @if turn.fresh_rack || left.is_some() {
            details #deck data-standing=(turn.standing) hidden {
                summary { "Pin deck" }
                fieldset {
                    legend.hint { "Tap the pins that are left standing" }
                    @for row in DECK { div {
                        @for &pin in row { label.pin { input.unseen type="checkbox" value=(pin) disabled[!stands(pin)]; (pin) } }
                    } }
                }
                div.deck-keys {
                    button name="mark" value="F" { "Foul" }
                    button #knocked .primary name="mark" value=(turn.standing) { "All down" }
                }
            }
        }
    }
}
