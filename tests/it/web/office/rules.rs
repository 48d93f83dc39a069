//! The secretary's rules page, and the forms that it links to.

use std::collections::BTreeSet;

use super::{
    Office,
    pages::{form, link, links, words},
};
use crate::support::Db;

fn change_links(office: &Office) -> Vec<String> {
    let all = links(&office.open("/office/rules")).into_iter();
    all.filter(|(text, _)| text == "Change").map(|(_, address)| address).collect()
}

#[test]
fn every_setting_can_be_reached_and_no_page_shows_its_key() {
    let office = Office::under_way(Db::sqlite());
    office.db.run("rules set handicap.method=team-basis points.bowler_game=1 --reason Vote");
    let mut keys: BTreeSet<String> =
        office.db.table("rules show").iter().map(|row| row["setting"].to_owned()).collect();
    let dotted: Vec<_> = keys.iter().filter(|key| key.contains(['.', '_'])).cloned().collect();
    assert!(dotted.len() > 40);

    let mut shown = words(&office.open("/office/rules")) + &words(&office.open("/history"));
    for address in change_links(&office) {
        let page = office.client.get(&address);
        shown += &words(&page);
        for (name, _) in form(&page).values {
            keys.remove(&name);
        }
        assert_eq!(form(&page).send(&office.client).status, 303, "{address}");
    }
    assert_eq!(keys, BTreeSet::new(), "no form has these");
    assert_eq!(dotted.iter().find(|key| shown.contains(*key)), None);
    assert_eq!(office.entries(), 5, "a form that was sent unchanged recorded something");
}

#[test]
fn the_examples_use_the_leagues_own_figures() {
    let office = Office::under_way(Db::sqlite());
    office.db.run("rules set handicap.percent=80 handicap.basis=200 --from-week 2");
    let page = words(&office.open("/office/rules"));
    // The six bowlers have two games each, so the five with a book average still use it, and Dee Marsh has 125.
    for example in [
        "Eli Voss averages 160. 200 − 160 is 40, and 80% of that gives 32 a game.",
        "Eli Voss averages 160, and so scores 150 when absent, or 182 with handicap.",
        "The averages for Owls come to 320, so a scratch game of 300 earns its points.",
        "That is 6 of the season's 8 games.",
    ] {
        assert!(page.contains(example), "{example}: {page}");
    }
    assert!(words(&office.open("/office/rules?from_week=1")).contains("90% of the gap"));
}

#[test]
fn a_setting_appears_only_when_it_applies() {
    let office = Office::under_way(Db::sqlite());
    let asks = |key: &str| {
        change_links(&office)
            .iter()
            .any(|it| office.client.get(it).text().contains(&format!("name=\"{key}\"")))
    };
    assert!(!asks("handicap.team_basis") && !asks("points.against_absent"));

    let method = "rules-set?rule=handicap.method&from_week=2";
    office.record(method, "handicap.method=team-basis");
    office.record(method, "handicap.team_basis=430");
    office.record(method, "handicap.method=individual");
    assert!(!office.db.run("rules show --week 2").contains("430"));

    office.record("rules-set?rule=handicap&from_week=2", "handicap=none");
    assert!(!asks("absent.handicap") && !asks("handicap.game_cap"));
}

#[test]
fn a_contradiction_links_to_the_other_rule() {
    let office = Office::under_way(Db::sqlite());
    office.db.run("rules set absent.handicap=false --from-week 2");
    let refused =
        office.send("rules-set?rule=handicap.method&from_week=2", "handicap.method=team-difference");
    assert_eq!(refused.status, 422);
    let other = office.client.get(&link(&refused, "whether a blind score gets handicap"));
    assert_eq!(form(&other).value("absent.handicap"), "false");
}
