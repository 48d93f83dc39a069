use super::{
    Office, ROSTER,
    pages::{follow, form, forms, link, words},
};
use crate::support::Db;

fn the_guided_form_leads_from_an_empty_database_to_the_first_night(db: Db) {
    let Office { client, db, .. } = &Office::empty(db);
    let league = "league=<b>Tuesday&season=Winter&team_size=2&preset=seven-point&handicap.basis=210";
    let teams = follow(client, &form(&client.get("/new")).typing(league).send(client));
    assert!(words(&teams).contains("Founded <b>Tuesday") && !teams.text().contains("<b>"));
    assert!(link(&teams, "Upload a roster").ends_with("/upload?kind=roster"));
    let filled = form(&teams).with(&[("pasted", ROSTER)]).send(client);
    let preview = form(&filled).send(client);
    assert!(
        words(&preview).contains("Ada OkaforJoins Owls, new to the league. Book average 170.")
            && db.table("log").len() == 1
    );
    let schedule = follow(client, &form(&preview).typing("step=confirm").send(client));

    let half_way = client.get(&link(&schedule, "This week"));
    let schedule = client.get(&link(&half_way, "Make the schedule"));
    let nights =
        "first_date=2026-09-08&weeks=4&first_lane=5&skip=2026-09-15&skip=2026-09-29&position_rounds=4";
    let ready = follow(client, &form(&schedule).typing(nights).send(client));

    assert!(link(&ready, "Enter the first night").ends_with("/night"));
    let rules = db.run("rules show --format csv");
    assert!(
        ["team_size,2", "points.game,2", "handicap.basis,210"].iter().all(|it| rules.contains(it)),
        "{rules}"
    );
    let roster = db.table("roster list");
    assert_eq!(
        (roster.len(), &roster[0]["bowler"], &roster[0]["entering_average"]),
        (6, "Ada Okafor", "170")
    );
    let matches = db.table("schedule show");
    let mut dates: Vec<_> = matches.iter().map(|pairing| &pairing["date"]).collect();
    dates.dedup();
    assert_eq!(dates[..3], ["2026-09-08", "2026-09-22", "2026-10-06"]);
    assert_eq!(&matches[0]["lanes"], "5-6");
    assert!(words(&ready).to_lowercase().contains("position round"));

    // Made again, it starts out as it stands, and a change is shown first.
    let again = || {
        form(
            &client
                .get(&link(&ready, "Enter the first night").replace("/night", "/office/schedule-generate")),
        )
    };
    assert!(
        words(&follow(client, &again().typing("replace=true").send(client))).contains("nothing was recorded")
    );
    assert!(
        words(&again().typing("replace=true&position_rounds=").send(client))
            .contains("no longer a position round")
    );
}

on_both_engines!(the_guided_form_leads_from_an_empty_database_to_the_first_night);

#[test]
fn a_rules_file_starts_a_league_and_a_taken_name_must_be_meant() {
    let Office { client, db, .. } = &Office::empty(Db::sqlite());
    let from_file = |file: &str| forms(&client.get("/new")).remove(1).with(&[("rules", file)]);
    let file = "league = 'Tuesday'\nseason = 'Winter'\nteam_size = 3\ngames = 3\n";

    let refused = from_file(&file.replace("games = 3", "games = 99")).send(client);
    assert!(refused.status == 422 && words(&refused).contains("Line 4"), "{}", words(&refused));
    let founding = from_file(file);
    follow(client, &founding.send(client));
    follow(client, &founding.send(client));

    let taken = form(&client.get("/new")).typing("league=tuesday&season=Spring&handicap=none").send(client);
    assert!(words(&taken).contains("already a league"));
    assert_eq!(db.table("log").len(), 1);
    follow(client, &form(&taken).typing("another_season=true").send(client));
    assert!(db.run("rules show --season Spring --format csv").contains("handicap,none"));
}

#[test]
fn a_league_whose_only_season_is_undone_says_how_to_go_on() {
    let Office { client, .. } = &Office::empty(Db::sqlite());
    follow(client, &form(&client.get("/new")).typing("league=Tuesday").send(client));
    let asked = form(&client.get("/leagues/Tuesday/history")).send(client);

    follow(client, &form(&asked).typing("step=confirm&reason=A false start").send(client));

    assert_eq!(link(&client.get("/leagues/Tuesday/office"), "Start a season"), "/new");
}
