//! The walk-through, followed word for word.

use crate::support::Db;

#[test]
fn the_first_night_goes_as_the_manual_says() {
    let (db, mut printed, mut compared) = (Db::sqlite(), String::new(), 0);
    for block in include_str!("../../docs/reference/first-night.md").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", script) => {
                script.lines().for_each(|line| printed = db.run(line.strip_prefix("pinfall ").unwrap()))
            }
            ("text", shown) => {
                assert!(
                    printed.contains(shown),
                    "the manual shows\n{shown}and the program prints\n{printed}"
                );
                compared += 1;
            }
            (label, contents) => _ = db.file(label.strip_prefix("csv ").unwrap(), contents),
        }
    }
    assert!(compared > 0);
    assert!(std::fs::read(db.dir().join("standings.pdf")).unwrap().starts_with(b"%PDF"));
}

#[test]
fn shells_get_completions() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Db::sqlite().run(&format!("completions {shell}")).contains("keep-handicaps"), "{shell}");
    }
}
