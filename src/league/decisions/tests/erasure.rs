use super::*;

/// Erases Rosa Quintero from a league that has recorded her, and then whatever `more` decides.
fn erase_rosa(more: impl FnOnce(&mut BooksDraft) -> Result<(), Refusal>) -> Then<()> {
    let registered = Given::four_teams().when(|draft| {
        draft.register(Details::named("Rosa Quintero"))?;
        more(draft)
    });
    let events = registered.0.events.clone();
    registered.recorded().when_across_seasons(|draft| {
        let mut erasure = Erasure::of("Rosa Quintero", &[], draft.people(), &events)?;
        events.iter().for_each(|recorded| erasure.search(recorded));
        draft.erase(erasure)
    })
}

#[test]
fn an_erasure_blanks_the_persons_details() {
    let then = erase_rosa(|_| Ok(())).then(&["BowlerErased"]);
    assert_eq!(then.0.erased_parts().len(), 1);
    assert!(then.draft().people().matching("Rosa Quintero").is_empty());
}

#[test]
fn an_announcement_keeps_the_lines_that_do_not_name_them_even_in_a_closed_season() {
    let then = erase_rosa(|draft| {
        draft.announce(Week(1), "Get well, Rosa Quintero\nBring a dish")?;
        draft.close_season(Vec::new())
    });
    let then = then.then(&["BowlerErased", "WeekAnnounced"]);
    assert_eq!(then.season().nights[&Week(1)].announcement.as_deref(), Some("Bring a dish"));
}

#[test]
fn a_team_of_their_name_is_renamed_and_a_division_can_only_be_warned_of() {
    let then =
        erase_rosa(|draft| draft.rename_team(OWLS, "Rosa Quintero")).then(&["BowlerErased", "TeamRenamed"]);
    assert!(!then.season().team_name(OWLS).contains("Rosa"));
    erase_rosa(|draft| draft.set_division(OWLS, Some("Quintero"))).with_warnings(&[WarningCode::Unchanged]);
}
