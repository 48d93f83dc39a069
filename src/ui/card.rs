//! A game's ten frames, drawn as on a score sheet.

use maud::{Markup, html};

use crate::reports::{Card, CardFrame};

pub fn frames(card: &Card) -> Markup {
    html! { ol.game-frames.three-balls[card.scoring.balls_a_frame() > 2] { @for (one, number) in card.frames.iter().zip(1..) { (frame(one, number)) } } }
}

fn frame(frame: &CardFrame, number: u8) -> Markup {
    let pins = |leave: &Vec<u16>| leave.iter().map(u16::to_string).collect::<Vec<_>>().join("-");
    let leave = frame.leaves.iter().flatten().find(|leave| !leave.is_empty()).map(pins);
    html! {
        li {
            small { span.unseen { "Frame " } (number) }
            span.game-balls {
                @for (mark, is_split) in frame.marks.iter().zip(&frame.splits) {
                    @if *is_split { span.game-split title="Split" { (mark) } } @else { span { (mark) } }
                }
            }
            b { @if let Some(score) = frame.score { (score) } }
            @if let Some(leave) = leave { small { span.unseen { "Left " } (leave) } }
        }
    }
}
