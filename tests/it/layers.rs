//! Imports run one way, and the core stays pure. docs/architecture.md gives the reasons.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// From the bottom up. A folder may use those that come before it, and none that comes after.
const LAYERS: [&str; 14] = [
    "scoring",
    "league",
    "projections",
    "store",
    "sheets",
    "reports",
    "app",
    "server",
    "forms",
    "ui",
    "features",
    "web",
    "api",
    "cli",
];
const PURE: [&str; 3] = ["scoring", "league", "projections"];
const IMPURE_WORDS: [&str; 9] =
    ["sqlx", "tokio", "axum", "async fn", "::now(", "now_v7", "fastrand", "std::fs", "std::env"];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each file under a folder with its code, leaving out tests and comments.
fn code_in(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().unwrap() == "tests" {
            continue;
        }
        if path.is_dir() {
            files.extend(code_in(&path));
        } else if path.extension().unwrap() == "rs" {
            let text = fs::read_to_string(&path).unwrap();
            let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines: Vec<_> = before_tests.lines().filter(|line| !line.trim().starts_with("//")).collect();
            files.push((path, lines.join("\n")));
        }
    }
    files
}

/// The first name of each path that starts at `crate::`, those in `crate::{…}` included.
fn folders_used_by(code: &str) -> Vec<String> {
    let first_name = |path: &str| -> String {
        path.trim_start().chars().take_while(|letter| letter.is_alphanumeric() || *letter == '_').collect()
    };
    let mut folders = Vec::new();
    for path in code.split("crate::").skip(1) {
        folders.push(first_name(path));
        if !path.starts_with('{') {
            continue;
        }
        let mut depth = 0;
        for (index, character) in path.char_indices() {
            match character {
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                break;
            }
            if depth == 1 && matches!(character, '{' | ',') {
                folders.push(first_name(&path[index + 1..]));
            }
        }
    }
    folders.retain(|folder| !folder.is_empty());
    folders
}

#[test]
fn a_nested_import_is_read_by_its_first_names() {
    let code = "use crate::{app::{App, web}, store::Tx,};\nlet week = crate::league::Week(1);";
    assert_eq!(folders_used_by(code), ["app", "store", "league"]);
}

#[test]
fn no_folder_imports_from_one_above_it() {
    let folders =
        fs::read_dir(source_folder()).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.len(), "a new folder needs its place among the layers");
    let mut upward = Vec::new();
    for (level, layer) in LAYERS.iter().enumerate() {
        for (file, code) in code_in(&source_folder().join(layer)) {
            for used in folders_used_by(&code) {
                if LAYERS[level + 1..].contains(&used.as_str()) {
                    upward.push(format!("{} uses {used}", file.display()));
                }
            }
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn the_core_has_no_database_clock_or_randomness() {
    for layer in PURE {
        for (file, code) in code_in(&source_folder().join(layer)) {
            for word in IMPURE_WORDS {
                assert!(!code.contains(word), "{} has {word}", file.display());
            }
        }
    }
}
