//! The keys for entering one ball, either as a count of pins or by marking the pins left standing.

use maud::{Markup, html};
use serde_json::{Map, Value};

use crate::scoring::{Ball, DECK, FIVE_PINS, Game, Letter, Turn};

pub fn keys(card: &Game, turn: Turn) -> Markup {
    let is_weighted = card.system().has_weighted_pins();
    html! {
        (deck(card, turn))
        div.keypad.wide[is_weighted] {
            @if is_weighted && turn.fresh_rack {
                @for letter in Letter::ALL { button.letter name="mark" value=(letter.mark()) { (letter.mark()) small { (letter.name()) } } }
            }
            (counts(card, turn, ""))
        }
        @if is_weighted {
            details #foul {
                summary { "A foul? Its pins count" }
                div.keypad.wide { (counts(card, turn, "F")) }
            }
        }
    }
}

/// Draws the keys for pin counts. Every key keeps its position, and counts that are impossible for this ball
/// are disabled.
fn counts(card: &Game, turn: Turn, suffix: &str) -> Markup {
    let system = card.system();
    let clears = turn.symbol(Ball::new(turn.standing));
    let called = match (turn.fresh_rack, clears.as_str()) {
        (true, _) => "Strike",
        (_, "/") => "Spare",
        _ => "All down",
    };
    let blank = Game::under(system);
    html! {
        @for pins in (1..system.rack()).filter(|&pins| blank.allows(Ball::new(pins))) {
            @let is_possible = pins < turn.standing && card.allows(Ball::new(pins));
            button name="mark" value={ (pins) (suffix) } disabled[!is_possible] {
                (pins) (suffix)
                @if is_possible && turn.is_cleared_by(pins) { small { (called) } }
            }
        }
        @if !system.has_weighted_pins() { button name="mark" value="F" { "F" small { "Foul" } } }
        button.end name="mark" value={ "-" (suffix) } { "–" (suffix) small { "Miss" } }
        button.primary.end name="mark" value={ (clears) (suffix) } { (clears) (suffix) small { (called) } }
    }
}

/// Draws the pin deck. After the first ball of a rack, the deck appears only if the standing pins were
/// recorded.
fn deck(card: &Game, turn: Turn) -> Markup {
    let left = card.standing();
    let is_weighted = card.system().has_weighted_pins();
    let stands = |pin: u8| left.is_none_or(|leave| leave.pins().any(|own| own == pin));
    html! {
        @if turn.fresh_rack || left.is_some() {
            details #deck data-standing=(turn.standing) data-letters=[is_weighted.then(letters)] hidden {
                summary { "Pin deck" span.hint { ", to record which pins are left" } }
                fieldset {
                    legend.hint { "Tap the pins that are left standing" }
                    @if is_weighted {
                        div.vee { @for (pin, worth) in (1..).zip(FIVE_PINS) {
                            label.pin { input.unseen type="checkbox" value=(pin) data-worth=(worth); (worth) }
                        } }
                    } @else {
                        @for row in DECK { div {
                            @for &pin in row { label.pin { input.unseen type="checkbox" value=(pin) disabled[!stands(pin)]; (pin) } }
                        } }
                    }
                }
                div.deck-keys {
                    @if !is_weighted { button name="mark" value="F" { "Foul" } }
                    button #knocked .primary name="mark" value=(turn.standing) { "All down" }
                }
            }
        }
    }
}

/// Returns a JSON object that maps each leave with a letter mark to that mark.
fn letters() -> Value {
    let named = |pins: Vec<u8>| pins.iter().map(u8::to_string).collect::<Vec<_>>().join("-");
    let marks = |letter: Letter| letter.leaves().map(|pins| (named(pins), letter.mark().into()));
    Letter::ALL.into_iter().flat_map(marks).collect::<Map<_, _>>().into()
}
