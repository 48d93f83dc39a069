//! The reminders of make-ups on the secretary's This week page.

use super::page::address_of_match;
use crate::{
    features::office::this_week::{LinkButton, Reminder, ThisWeek},
    projections::sheets,
    reports::{capitalized, cells},
};

pub fn make_ups(this_week: &ThisWeek<'_>) -> Vec<Reminder> {
    let ThisWeek { figures, urls, .. } = *this_week;
    let mut reminders = Vec::new();
    for (&week, night) in &figures.season.nights {
        if night.postponed.is_empty() || figures.season.is_closed() {
            continue;
        }
        for sheet in sheets::sheets(figures, week) {
            let Some(note) = cells::postponement_note(figures, &sheet, week) else { continue };
            if !sheets::lacks_scores(figures, &sheet, week) {
                continue;
            }
            let name = capitalized(&figures.season.match_name(&sheet, week));
            let grid = urls.at_week(week).page(&format!("/night#match-{}", sheet.team));
            reminders.push(Reminder {
                text: format!("{name}, week {week}, is {note}."),
                buttons: vec![
                    LinkButton::new("Enter the make-up", grid),
                    LinkButton::new("Change", address_of_match(urls, week, &sheet)),
                ],
            });
        }
    }
    reminders
}
