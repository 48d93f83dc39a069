//! The schedule's reminder on the secretary's This week page.

use crate::features::office::this_week::{LinkButton, Reminder, ThisWeek};

/// Brings up a position round once the week before it has begun.
pub fn position_round(this_week: &ThisWeek<'_>) -> Vec<Reminder> {
    let figures = this_week.figures;
    let mut reminders = Vec::new();
    for (&week, night) in figures.season.nights.range(..=figures.next_week()) {
        let is_open = !figures.season.is_closed() && !figures.season.is_carried(week);
        if is_open && night.position_round && night.matches.is_empty() {
            let form = this_week.form("/office/schedule-position-round", &[("week", &week)]);
            reminders.push(Reminder {
                text: format!("Week {week} is a position round, and is not paired yet."),
                buttons: vec![LinkButton::new("Pair it", form)],
            });
        }
    }
    reminders
}
