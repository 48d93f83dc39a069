//! The schedule's reminders on the secretary's This week page.

use crate::features::{
    leagues::pages::set_up_step::SetUpStep,
    office::this_week::{LinkButton, Reminder, ThisWeek},
};

/// Brings up a position round once the week before it has begun, and a season that has no schedule at all.
pub fn position_round(this_week: &ThisWeek<'_>) -> Vec<Reminder> {
    let figures = this_week.figures;
    let season = figures.season;
    let is_setting_up =
        SetUpStep::next_for(this_week.snapshot).is_some_and(|step| step < SetUpStep::FirstNight);
    if is_setting_up || season.is_closed() || season.is_history() {
        return Vec::new();
    }
    if season.nights.is_empty() && !season.all_meet(this_week.week) {
        return vec![Reminder {
            text: "The season has no schedule, so its scores win no points yet.".into(),
            buttons: vec![LinkButton::new(
                "Make the schedule",
                this_week.form("/office/schedule-generate", &[]),
            )],
        }];
    }
    let mut reminders = Vec::new();
    for (&week, night) in season.nights.range(..=figures.next_week()) {
        if night.position_round && night.matches.is_empty() && !season.is_carried(week) {
            let form = this_week.form("/office/schedule-position-round", &[("week", &week)]);
            reminders.push(Reminder {
                text: format!("Week {week} is a position round, and is not paired yet."),
                buttons: vec![LinkButton::new("Pair it", form)],
            });
        }
    }
    reminders
}
