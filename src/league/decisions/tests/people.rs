use super::*;

fn numbered(name: &str, number: &str) -> Details {
    Details { member_id: Some(number.into()), ..Details::named(name) }
}

#[test]
fn a_name_that_is_nearly_anothers_is_added_with_a_warning() {
    Given::doubles()
        .and(|draft| draft.register(Details::named("Robert Alvarez")))
        .when(|draft| draft.register(Details::named("Robert Alvares")))
        .then(&["BowlerRegistered"])
        .with_warnings(&[WarningCode::LikelyDuplicate]);
}

#[test]
fn a_member_number_belongs_to_one_person() {
    let given = || Given::doubles().and(|draft| draft.register(numbered("Eve", "12-345")));
    given().when(|draft| draft.register(numbered("Flo", "12-345"))).then_refused(&[Code::AlreadyExists]);
    given()
        .when(|draft| draft.describe(ANN, |details| details.member_id = Some("12-345".into())))
        .then_refused(&[Code::AlreadyExists]);
}

#[test]
fn details_are_recorded_only_if_they_change() {
    let rename = |name: &str| Given::doubles().when(|draft| draft.describe(ANN, |it| it.name = name.into()));
    rename("Ann").then(&[]);
    rename("Ann Lee").then(&["BowlerDescribed"]);
}

#[test]
fn an_unknown_name_is_refused_or_joins_as_a_substitute() {
    let find = |name, add| Given::doubles().when(|draft| draft.find_or_add(name, None, None, add));
    find("ann", true).then(&[]);
    find("Nia", false).then_refused(&[Code::UnknownBowler]);
    find("Nia", true).then(&["BowlerRegistered", "BowlerAssigned"]);
}

#[test]
fn a_name_that_was_given_as_new_and_is_known_gets_a_warning() {
    let warned = |name| {
        Given::doubles().when(|draft| {
            draft.warn_if_known(name, crate::league::Action::PeopleAdd);
            Ok::<_, Refusal>(())
        })
    };
    warned("Ann").with_warnings(&[WarningCode::LikelyDuplicate]);
    warned("Nia").with_warnings(&[]);
}

#[test]
fn a_newcomer_gets_an_average_but_a_known_bowler_under_another_spelling_keeps_theirs() {
    let add = |name| {
        Given::doubles().and(|draft| draft.register(Details::named("Zoë Ito"))).when(|draft| {
            let bowler = draft.find_or_add(name, None, None, true)?;
            draft.describe_newcomer(bowler, Some(120), Some("Youth"))
        })
    };
    add("Nia").then(&["BowlerRegistered", "BowlerAssigned", "EnteringAverageSet", "ClassSet"]);
    add("Zoe Ito").then(&[]);
}

#[test]
fn two_who_bowled_the_same_game_are_not_merged() {
    Given::ann_has_bowled()
        .and(|draft| draft.record_game(slot(BO, OWLS, 1), 1, Score::Bowled(160)))
        .when_across_seasons(|draft| draft.merge(BO, ANN))
        .then_refused(&[Code::BowlerTwice]);
}

#[test]
fn merging_records_from_two_teams_says_which_team_loses_the_bowler() {
    Given::doubles()
        .when_across_seasons(|draft| draft.merge(CY, ANN))
        .then(&["BowlersMerged"])
        .with_warnings(&[WarningCode::Replaced])
        .and_is_a_correction();
}

#[test]
fn a_merged_bowler_is_on_the_team_that_either_record_was_on_and_can_still_leave() {
    let then = Given::doubles()
        .and(|draft| {
            draft.assign(ANN, Membership::Left, Week(2))?;
            let annabel = draft.register(Details::named("Annabel"))?;
            draft.assign(annabel, Membership::Team(OWLS), Week(2))
        })
        .when_across_seasons(|draft| {
            let annabel = draft.people().find("Annabel")?.id;
            draft.merge(annabel, ANN)
        })
        .recorded()
        .when(|draft| draft.assign(ANN, Membership::Left, Week(4)));
    let member = then.season().member(then.draft().person(ANN).unwrap());
    assert_eq!([1, 2, 3, 4].map(|week| member.team(Week(week))), [Some(OWLS), Some(OWLS), Some(OWLS), None]);
}
