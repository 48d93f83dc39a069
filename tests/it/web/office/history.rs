use super::{
    Office,
    pages::{follow, form, link, words},
};
use crate::support::{Db, Reply};

fn entries(page: &Reply) -> Vec<u32> {
    let text = page.text();
    let after_links = text.split("/history/").skip(1);
    after_links.filter_map(|rest| rest.split(['"', '?']).next()?.parse().ok()).collect()
}

#[test]
fn the_history_is_paged_and_filtered_and_any_entry_can_be_undone() {
    let office = Office::under_way(Db::sqlite());
    for number in 1..=31 {
        assert_eq!(office.send("week-announce?week=3", &format!("text=Notice {number}")).status, 303);
    }
    let older = |page: &Reply| office.client.get(&link(page, "Older"));

    let newest = office.open("/history");
    assert_eq!(entries(&newest), (6..=35).rev().collect::<Vec<_>>());
    assert_eq!(entries(&older(&newest)), [5, 4, 3, 2, 1]);
    assert_eq!(entries(&older(&office.open("/history?week=3"))), [5, 3]);
    assert_eq!(entries(&office.open("/history?bowler=Ada Okafor&team=&week=&date=")), [4, 2]);
    assert!(words(&office.open("/history?date=2001-01-01")).contains("No change fits"));

    let scores = office.open("/history/4");
    assert!(link(&scores, "Standings then").ends_with("?as_of=4"));
    assert!(words(&office.client.get(&link(&scores, "Technical details"))).contains("Position"));
    let in_use = form(&office.open("/history/2")).send(&office.client);
    assert!(in_use.status == 422 && words(&in_use).contains("later change uses what this one added"));
    follow(&office.client, &office.confirmation(&form(&scores).send(&office.client)).send(&office.client));
    assert!(words(&office.open("/history/4")).contains("This has since been undone"));
    assert!(office.db.table("averages").iter().all(|row| &row["games"] == "0"));
}

#[test]
fn things_to_fix_lead_to_where_each_thing_is_mended() {
    let office = Office::under_way(Db::sqlite());
    office.db.run("correct game 'Cy Dunn' 18 --week 1 --game 1 --reason Typo");
    office.db.run("roster join 'Ada Okafr' --add-bowlers");

    for (fix, typing) in [("Correct a score", "score=180"), ("Merge two records of one person", "")] {
        let page = office.client.get(&link(&office.open("/office?week=1"), fix));
        let asked = form(&page).typing(typing).send(&office.client);
        follow(&office.client, &office.confirmation(&asked).send(&office.client));
    }

    assert!(words(&office.open("/office?week=1")).contains("Nothing needs attention"));
}
