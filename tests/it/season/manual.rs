//! The examples in docs/reference/rules.md, run as they are written.

use std::fs;

use crate::support::{Db, Row};

const MANUAL: &str = include_str!("../../../docs/reference/rules.md");

struct Block {
    /// What follows the opening fence: `sh`, or a language and a file's name.
    label: &'static str,
    body: &'static str,
    /// The text that follows, up to the next block.
    after: &'static str,
}

fn blocks() -> Vec<Block> {
    let parts: Vec<_> = MANUAL.split("```").skip(1).collect();
    let block = |pair: &[&'static str]| {
        let (label, body) = pair[0].split_once('\n').unwrap();
        Block { label: label.trim(), body, after: pair[1] }
    };
    parts.chunks(2).map(block).collect()
}

/// The first is the set-up that the others start from.
fn scripts() -> Vec<Block> {
    blocks().into_iter().filter(|block| block.label == "sh").collect()
}

impl Block {
    fn commands(&self) -> Vec<&'static str> {
        self.body.lines().map(|line| line.strip_prefix("pinfall ").unwrap()).collect()
    }

    /// The table straight after it, header first.
    fn table(&self) -> Vec<Vec<&'static str>> {
        let lines = self.after.trim_start().lines().take_while(|line| line.starts_with('|'));
        let cells = |line: &'static str| line[1..].split_terminator('|').map(str::trim).collect();
        lines.filter(|line| !line.starts_with("|---")).map(cells).collect()
    }
}

fn with_the_files() -> Db {
    let db = Db::sqlite();
    for block in blocks() {
        block.label.split_once(' ').map(|(_, name)| db.file(name, block.body));
    }
    db
}

#[test]
fn each_example_prints_the_figures_under_it() {
    let (league, scripts) = (with_the_files(), scripts());
    scripts[0].commands().iter().for_each(|line| _ = league.run(line));
    for example in &scripts[1..] {
        let (db, commands, table) = (with_the_files(), example.commands(), example.table());
        fs::copy(league.url(), db.url()).unwrap();
        let (report, steps) = commands.split_last().unwrap();
        steps.iter().for_each(|line| _ = db.run(line));

        let printed: Vec<Row> = db.table(report);
        assert!(table.len() > 1, "this example has no table:\n{}", example.body);
        for expected in &table[1..] {
            let row = printed.iter().find(|row| row[table[0][0]] == *expected[0]);
            let cells = row.map(|row| table[0].iter().map(|&column| &row[column]).collect::<Vec<_>>());
            assert_eq!(cells.as_ref(), Some(expected), "columns {:?} of:\n{}", table[0], example.body);
        }
    }
}

#[test]
fn each_setting_in_the_starter_file_has_an_example() {
    let (starter, scripts) = (Db::sqlite().run("rules starter"), scripts());
    let (mut table, mut keys) = (String::new(), Vec::new());
    for line in starter.lines().map(|line| line.trim_start_matches("# ")) {
        if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            table = format!("{name}.");
        } else if let Some((key, _)) = line.split_once(" = ").filter(|(key, _)| !key.contains(' ')) {
            keys.push(format!("{table}{key}"));
        }
    }
    assert_eq!(keys[..3], ["league", "season", "team_size"]);
    assert!(keys.contains(&"handicap.maximum".into()), "settings that are commented out count too");
    for key in &keys[2..] {
        let sets_it = |script: &Block| script.body.contains(&format!(" {key}="));
        assert!(scripts.iter().any(sets_it), "docs/reference/rules.md has no example that sets {key}");
    }
}
