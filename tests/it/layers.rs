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

/// Returns each whole path in a tree of imports, such as `a::{b, c::d}`.
fn paths_in(tree: &str) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    let mut path: Vec<String> = Vec::new();
    // The length of the path at each brace that is still open.
    let mut open_braces = Vec::new();
    for piece in format!("{tree},").split_inclusive(['{', '}', ',']) {
        let (names, mark) = piece.split_at(piece.len() - 1);
        let names: Vec<_> = names.split("::").map(str::trim).filter(|name| !name.is_empty()).collect();
        path.extend(names.iter().map(|&name| name.to_owned()));
        if mark == "{" {
            open_braces.push(path.len());
            continue;
        }
        if !names.is_empty() {
            paths.push(path.clone());
        }
        if mark == "}" {
            open_braces.pop();
        }
        path.truncate(open_braces.last().copied().unwrap_or(0));
    }
    paths
}

/// Returns the files that a file's `use` lines import from.
fn files_imported_by(file: &Path, code: &str) -> Vec<PathBuf> {
    let file_of = |module: &Path| {
        [module.with_extension("rs"), module.join("mod.rs")].into_iter().find(|it| it.exists())
    };
    let own_module =
        if file.ends_with("mod.rs") { file.parent().unwrap().into() } else { file.with_extension("") };
    let mut imported = Vec::new();
    for statement in code.split("\nuse ").skip(1).chain(code.split("\npub use ").skip(1)) {
        for path in paths_in(statement.split(';').next().unwrap()) {
            let mut module = own_module.clone();
            for name in path {
                match name.as_str() {
                    "crate" => module = source_folder(),
                    "super" => _ = module.pop(),
                    _ if file_of(&module.join(&name)).is_some() => module.push(name),
                    _ => break,
                }
            }
            imported.extend(file_of(&module).filter(|other| other != file));
        }
    }
    imported
}

/// Returns the files that are in a cycle of imports, or that import from one.
fn files_in_cycles(mut imports: Vec<(PathBuf, Vec<PathBuf>)>) -> Vec<PathBuf> {
    loop {
        let left: Vec<_> = imports.iter().map(|(file, _)| file.clone()).collect();
        imports.retain(|(_, imported)| imported.iter().any(|other| left.contains(other)));
        if imports.len() == left.len() {
            return left;
        }
    }
}

#[test]
fn a_cycle_of_imports_is_found() {
    let file = |name: &str| source_folder().join("scoring").join(name);
    let imports = |name: &str, code: &str| (file(name), files_imported_by(&file(name), code));
    let ball = imports("ball.rs", "\nuse super::{frame::{self, Frame}, leave::Leave};\nuse std::fmt;");
    assert_eq!(ball.1, ["frame.rs", "frame.rs", "leave.rs"].map(file));
    assert!(
        files_in_cycles(vec![ball.clone(), imports("frame.rs", "\nuse super::leave::Leave;")]).is_empty()
    );
    let frame = imports("frame.rs", "\nuse crate::scoring::ball::Ball;");
    assert_eq!(files_in_cycles(vec![ball, frame]), ["ball.rs", "frame.rs"].map(file));
}

#[test]
fn the_files_that_read_tables_import_in_no_cycle() {
    let mut files = code_in(&source_folder().join("sheets"));
    files.retain(|(file, _)| !file.parent().unwrap().ends_with("rules_file"));
    let imports = files.iter().map(|(file, code)| (file.clone(), files_imported_by(file, code))).collect();
    assert_eq!(files_in_cycles(imports), Vec::<PathBuf>::new());
}
