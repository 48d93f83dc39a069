//! The roster grid, sent as a browser with no script would send it.

use super::{
    Office,
    pages::{Form, follow, form, words},
};
use crate::support::Db;

/// Types into the first box named `field` at or after the box that has the text `beside`.
#[track_caller]
fn typing(mut grid: Form, beside: &str, field: &str, text: &str) -> Form {
    let mut from_there = grid.values.iter_mut().skip_while(|(_, value)| value != beside);
    from_there.find(|(name, _)| name == field).unwrap().1 = text.into();
    grid
}

fn column(office: &Office, line: &str, name: &str) -> Vec<String> {
    office.db.table(line).iter().map(|row| row[name].to_owned()).collect()
}

#[test]
fn the_whole_grid_is_previewed_and_saved_as_one_entry() {
    let office = Office::under_way(Db::sqlite());
    let mut grid = office.paste_roster("Wrens\nGus Kerr bk175\nBen Ito\nVacant");
    grid = typing(grid, "Owls", "team_division", "East");
    grid = typing(grid, "Larks", "team_name", "Meadowlarks");
    grid = typing(grid, "Cy Dunn", "member_id", "000-12");
    grid = typing(grid, "Fay Lund", "name", "");

    let preview = grid.send(&office.client);
    for change in [
        "OwlsDivision East.",
        "MeadowlarksName changes from Larks to Meadowlarks.",
        "Cy DunnMember number 000-12.",
        "WrensA new team, number 4.",
        "Gus KerrJoins Wrens, new to the league. Book average 175.",
        "Ben ItoMoves from Owls to Wrens.",
        "Fay LundLeaves Hawks.",
    ] {
        assert!(words(&preview).contains(change), "{change}: {}", words(&preview));
    }
    assert_eq!(form(&form(&preview).typing("step=back").send(&office.client)).values, grid.values);
    assert_eq!(office.entries(), 4);

    let confirmed = office.confirmation(&preview);
    for _ in 0..2 {
        follow(&office.client, &confirmed.send(&office.client));
    }
    assert_eq!(office.entries(), 5);
    assert_eq!(column(&office, "roster list --team Wrens", "bowler"), ["Gus Kerr", "Ben Ito"]);
    assert_eq!(column(&office, "roster list --team Owls --week 1", "bowler"), ["Ada Okafor", "Ben Ito"]);
    assert!(
        column(&office, "schedule show --week 2", "team_b").contains(&"Wrens".into()),
        "it takes the bye"
    );

    let again = follow(&office.client, &form(&office.open("/roster")).send(&office.client));
    assert!(words(&again).contains("Nothing in the roster was changed") && office.entries() == 5);
}

#[test]
fn a_mistake_is_shown_at_its_row_and_what_was_typed_stays() {
    let office = Office::under_way(Db::sqlite());
    let grid = typing(form(&office.open("/roster")), "Ben Ito", "average", "1500");
    let refused = typing(grid, "Cy Dunn", "name", "Una Park").send(&office.client);

    assert_eq!(refused.status, 422);
    assert_eq!(refused.text().matches("aria-invalid").count(), 2);
    assert!(words(&refused).contains("whether Una Park is Cy Dunn under a new name"), "{}", words(&refused));
    let fixed = typing(form(&refused), "1500", "average", "150");
    office.save_roster(typing(fixed, "Una Park", "is_same_person", "false"));
    assert_eq!(column(&office, "roster list --team Larks", "bowler"), ["Una Park", "Dee Marsh"]);
    assert!(column(&office, "recap --week 1", "bowler").contains(&"Cy Dunn".into()));

    let unread = form(&office.open("/roster")).typing("pasted=Wrens\nVic Hale 1330").send(&office.client);
    assert!(unread.status == 422 && words(&unread).contains("Line 2: "), "{}", words(&unread));
    assert_eq!(form(&unread).value("pasted"), "Wrens\nVic Hale 1330");
}

#[test]
fn a_book_average_that_was_bowled_with_shows_what_it_moves_and_needs_a_reason() {
    let office = Office::under_way(Db::sqlite());
    let preview = typing(form(&office.open("/roster")), "Ada Okafor", "average", "120").send(&office.client);
    assert!(words(&preview).contains("Ada Okaforhandicap4590"), "{}", words(&preview));

    let unexplained = form(&preview).typing("step=confirm").send(&office.client);
    assert!(unexplained.status == 422 && office.entries() == 4);
    follow(&office.client, &office.confirmation(&unexplained).send(&office.client));
    assert_eq!(column(&office, "roster list --team Owls", "entering_average"), ["120", "150"]);
}

#[test]
fn a_singles_league_shows_no_team_and_a_new_name_reaches_the_standings() {
    let mut office = Office::empty(Db::sqlite());
    let founded = form(&office.client.get("/new")).typing("league=Singles&team_size=1").send(&office.client);
    office.league = founded.header("location").replace("/office/set-up", "");
    office.save_roster(office.paste_roster("Ada Okafor 172\nBen Ito"));

    for path in ["/roster", "/office/rules"] {
        let page = words(&office.open(path));
        assert!(!page.to_lowercase().contains("team"), "{page}");
    }
    office.db.run("people edit 'Ben Ito' --name 'Ben Price'");
    assert_eq!(column(&office, "team list", "team"), ["Ada Okafor", "Ben Price"]);
}

#[test]
fn an_uploaded_lineup_goes_first_and_says_who_it_leaves_out() {
    let office = Office::under_way(Db::sqlite());
    office.db.run("season next Spring");
    let file = office.db.file("roster.csv", "team,bowler\nOwls,Ben Ito\nOwls,Una Park\n");
    let said = String::from_utf8(office.db.attempt(&format!("import roster {file}")).stderr).unwrap();
    assert!(said.contains("Ada Okafor is not in the file"), "{said}");
    assert_eq!(column(&office, "roster list --team Owls", "bowler"), ["Ben Ito", "Una Park", "Ada Okafor"]);
}
