//! The same answers on the site and in the API, each within what its viewer may see.

use super::{association::*, *};

#[test]
fn a_visitor_gets_no_private_league_and_no_member_number() {
    let db = Db::sqlite();
    let [_, monday, friday] = association(&db, 0);
    let in_both = monday.bowlers().find(|&name| friday.bowlers().any(|it| it == name)).unwrap();
    db.run("account make-public --league Monday");
    let (token, server) = (db.account("root", "administrator"), db.serve());
    let theirs = format!("bowler={in_both}&all_leagues=true");
    for (address, has_numbers) in [
        (format!("/leagues/Monday/games?{theirs}"), false),
        (format!("/leagues/Monday/verification?{theirs}"), true),
        (format!("/api/v1/leagues/Monday/games?{theirs}"), false),
        (format!("/api/v1/leagues/Monday/print/verification?{theirs}"), true),
        ("/yearbook?year=2024-25".into(), true),
        ("/api/v1/yearbook?year=2024-25".into(), true),
    ] {
        let seen = [server.anonymous(), server.client(&token)].map(|client| {
            let text = client.get(&address).text();
            [in_both, "Friday", "007-"].map(|part| text.contains(part))
        });
        assert_eq!(seen, [[true, false, false], [true, true, has_numbers]], "{address}");
    }
    let earned = "/api/v1/leagues/Monday/achievements?whole_season=true";
    assert_eq!(
        [server.anonymous(), server.client(&token)].map(|it| it.get(earned).text().contains("007-")),
        [false, true]
    );
}

#[test]
fn as_of_an_entry_each_answer_is_what_it_was_then() {
    let db = Db::sqlite();
    let [_, monday, _] = association(&db, 0);
    let bowler = monday.bowlers().next().unwrap();
    let letter = format!("print verification '{bowler}' --on 2025-01-01");
    let questions = [
        "games",
        "targets",
        "versus Owls Larks",
        "records",
        "outlook",
        "yearbook --year 2024-25",
        "achievements",
        &letter,
    ];
    let answers = |flags: &str| questions.map(|it| db.table(&format!("{it} --league Monday {flags}")));
    let before = answers("");
    let larks = monday.bowlers().nth(2).unwrap();
    for (name, week, pins) in [(bowler, 6, 5), (bowler, 7, 299), (larks, 6, 298)] {
        for game in 1..=3 {
            db.run(&format!(
                "correct game '{name}' {pins} --week {week} --game {game} --league Monday --reason Misread"
            ));
        }
    }
    for ((question, then), now) in questions.iter().zip(&before).zip(answers("")) {
        assert_ne!(*then, now, "{question}");
    }
    assert_eq!(answers("--as-of 8"), before);
}

#[test]
fn a_slip_in_a_question_is_shown_beside_its_form() {
    let db = crate::recording::league();
    db.run("account make-public");
    let server = db.serve();
    for (page, says) in [
        ("games?bowler=Ann Leee", "Ann Lee"),
        ("games?opponent=Lraks", "Larks"),
        ("games?lanes=99", "no match was on lanes"),
        ("games?from=2026-10-01&to=2026-09-01", "is after"),
        ("targets?average=1800", "0 to 300"),
        ("versus?first=Owls&second=Ann Lee", "one is a team"),
        ("records?places=0", "1 to 255"),
        ("verification?bowler=Ann Lee&on=soon", "is not a date: write it with its year"),
    ] {
        let reply = server.anonymous().get(&format!("/leagues/Monday Doubles/{page}"));
        let text = reply.text();
        let (_, refusal) =
            text.split_once("That can't be shown.").unwrap_or_else(|| panic!("{page}: {text}"));
        assert!((400..500).contains(&reply.status), "{page}");
        let sentences = refusal.split("<p").skip(1).map(|part| part.split("</p>").next().unwrap());
        assert_has(&sentences.collect::<String>().to_lowercase(), &says.to_lowercase());
    }
}
