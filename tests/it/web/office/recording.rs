//! What every task's page does.

use super::{
    Office,
    pages::{follow, form, link, words},
};
use crate::support::Db;

#[test]
fn a_refusal_keeps_what_was_typed_and_speaks_of_the_page() {
    let office = Office::under_way(Db::sqlite());
    let cases = [
        ("override-average?bowler=Ben Ito&week=2", "average=lots", "Give a whole number from 0 to 300"),
        ("league-rename", "name=", "This is needed"),
        (
            "schedule-generate",
            "first_date=2026-11-03&skip=2026-11-10",
            "check “Replace what is already scheduled”",
        ),
        (
            "rules-set?rule=handicap.percent",
            "handicap.percent=0.9&handicap.basis=200",
            "The handicap percentage: ",
        ),
        ("correct-game?week=1&bowler=Ada Okafor", "score=301", "300"),
        ("match-ruling?week=1&team=Owls", "won=most", "is not points"),
    ];
    for (task, typing, why) in cases {
        let sent = form(&office.open(&format!("/office/{task}"))).typing(typing);
        let refused = sent.send(&office.client);

        assert!(refused.status == 422 && words(&refused).contains(why), "{task}: {}", words(&refused));
        for (name, _) in &sent.values {
            assert_eq!(form(&refused).value(name), sent.value(name), "{task}: {name}");
        }
    }
    assert_eq!(office.entries(), 4);
}

fn a_form_that_is_sent_twice_records_once(db: Db) {
    let office = Office::under_way(db);
    let added = form(&office.open("/office/week-add")).typing("date=2026-10-20");
    let snowed = office.confirmation(&office.send("week-snow-out", "week=2"));
    let ruled = office.confirmation(&office.send("rules-set?rule=handicap.basis", "handicap.basis=200"));

    for (form, entries) in [(snowed, 5), (ruled, 6), (added.clone(), 7)] {
        let [first, again] = [(); 2].map(|()| form.send(&office.client));
        assert_eq!((first.status, again.status, office.entries()), (303, 303, entries), "{}", form.action);
        assert_eq!(first.header("set-cookie"), again.header("set-cookie"));
    }

    let changed = added.typing("week=6&date=2026-10-27").send(&office.client);
    assert!(words(&changed).contains("saved once already"));
    follow(&office.client, &form(&changed).send(&office.client));
    assert_eq!(office.entries(), 8);
}

on_both_engines!(a_form_that_is_sent_twice_records_once);

#[test]
fn a_correction_shows_what_it_moves_and_waits_for_a_reason() {
    let office = Office::under_way(Db::sqlite());
    office.db.run("record 'Dee Marsh' 150 150 --week 2");
    let handicap = || {
        office.db.table("recap --week 2").iter().find(|row| &row["bowler"] == "Dee Marsh").unwrap()["handicap"].to_owned()
    };
    let bowled_with = handicap();
    let dee = office.db.table("people list").into_iter().find(|row| &row["name"] == "Dee Marsh").unwrap();
    let correction = form(&office.open(&format!("/correct?week=1&bowler={}&game=2", &dee["id"])));
    assert_eq!(correction.value("score"), "130");

    let asked = correction.typing("score=180").send(&office.client);
    assert!(
        words(&asked).contains("from 130 to 180") && words(&asked).contains("2Dee Marshaverage125150"),
        "{}",
        words(&asked)
    );
    assert_eq!(form(&form(&asked).typing("step=back").send(&office.client)).value("score"), "180");
    let unexplained = form(&asked).typing("step=confirm&keep_handicaps=true").send(&office.client);
    assert!(unexplained.status == 422 && words(&unexplained).contains("Say why"));
    assert_eq!(office.entries(), 5);

    let notice = follow(
        &office.client,
        &form(&unexplained).typing("step=confirm&reason=Misread").send(&office.client),
    );
    assert!(words(&notice).contains("Reason: Misread"));
    assert_eq!((office.entries(), handicap()), (6, bowled_with));
}

#[test]
fn the_rules_form_changes_only_what_was_changed_on_it() {
    let office = Office::under_way(Db::sqlite());
    let rules = || office.db.run("rules show --week 2 --format csv");
    assert!(words(&office.record("rules-set?rule=handicap.basis", "")).contains("nothing was recorded"));

    let opened_earlier = form(&office.open("/office/rules-set?rule=handicap&from_week=2"));
    office.db.run("rules set vacancy.score=111 --from-week 2");
    follow(&office.client, &opened_earlier.typing("handicap=none").send(&office.client));
    assert!(rules().contains("vacancy.score,111") && rules().contains("handicap,none"));

    office.record("rules-set?rule=handicap&from_week=2", "handicap=given&handicap.percent=80");
    assert!(rules().contains("handicap.basis,220") && rules().contains("handicap.percent,80"));
    let file = office.client.get(&link(&office.open("/office/rules"), "Save the rules as a file"));
    assert!(file.text().contains("percent = 80"), "{}", file.text());
}

#[test]
fn erasing_names_the_person_and_waits_to_be_confirmed() {
    let office = Office::under_way(Db::sqlite());

    let asked = words(&office.send("erase", "bowler=Fay Lund"));

    assert!(asked.contains("can't be undone") && asked.contains("Person: Fay Lund"), "{asked}");
    assert_eq!(office.entries(), 4);
}

#[test]
fn a_form_starts_with_what_is_recorded() {
    let office = Office::under_way(Db::sqlite());
    let value =
        |task: &str, name: &str| form(&office.open(&format!("/office/{task}"))).value(name).to_owned();

    assert_eq!(value("week-move?week=3", "date"), "2026-09-22");
    assert_eq!(value("team-withdraw", "from_week"), "2");
    assert_eq!(office.open("/office/no-such-task").status, 404);
}

#[test]
fn a_picker_tells_namesakes_apart() {
    let office = Office::under_way(Db::sqlite());
    office.db.run("roster join 'Cy Dunn' --namesake --average 99");
    let page = words(&office.open("/office/people-edit"));
    assert!(page.contains("(Larks, average 175)") && page.contains("(substitute, average 99)"), "{page}");
}
