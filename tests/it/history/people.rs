use super::*;

#[test]
fn namesakes_are_told_apart_by_id_or_member_number() {
    let db = after_week_one();
    assert_has(&db.refused("people add 'Lee, Ann'"), "--namesake");
    db.run("people add 'Ann Lee' --namesake --member-id 55-1 --contact 555-0100");
    let anns: Vec<_> = db.table("people list").into_iter().filter(|row| row["name"] == *"Ann Lee").collect();
    assert_eq!(cells(&anns, "member_id contact"), [" ", "55-1 555-0100"]);
    for line in ["bowler 'Ann Lee'", "people edit 'Ann Lee' --alias Annie", "log --bowler 'Ann Lee'"] {
        let refusal = db.refused(line);
        anns.iter().for_each(|ann| assert_has(&refusal, &format!("\"Ann Lee #{}\"", &ann["id"])));
    }
    assert_eq!(shown(&db, &format!("bowler '#{}'", &anns[0]["id"]), "games"), ["2", "2"]);
    assert_eq!(shown(&db, "bowler 55-1", "league games"), ["All 0"]);
    assert!(!db.run("log").contains("55-1"));
}

#[test]
fn a_merge_joins_two_records_until_it_is_undone() {
    let db = after_week_one();
    db.run(&format!("{} --add-bowlers", import(&db, "2,Owls,Anne Leigh,100,110\n")));
    let apart = db.table("averages");
    let merge = db.json("people merge 'Anne Leigh' --into 'Ann Lee' --reason Misspelt");
    let moved = &merge["moved"][0];
    assert_eq!([&moved["figure"], &moved["before"], &moved["after"]], ["average", "105", "155"]);
    assert_eq!(shown(&db, "bowler 'Anne Leigh'", "games pins"), ["4 521", "4 521"]);
    assert!(shown(&db, "people list", "name aliases").contains(&"Ann Lee Anne Leigh".to_owned()));
    db.run("undo");
    assert_eq!(db.table("averages"), apart);
}

#[test]
fn two_who_bowled_the_same_game_are_not_merged() {
    let refusal = after_week_one().refused("people merge 'Bo Ito' --into 'Ann Lee' --reason Test");
    assert_has(&refusal, "both have game 1 of week 1");
}
