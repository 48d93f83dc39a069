//! The command lines in the help and in the manual are ones that the program takes.

use std::{fs, path::Path, thread};

use super::*;
use crate::league::{Action, Input};

fn whole() -> clap::Command {
    program(&all_subcommands())
}

fn with_room(test: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(STACK).spawn(test).unwrap().join().unwrap();
}

fn check_parses(line: &str) {
    let words = shlex::split(line).unwrap_or_else(|| panic!("{line}: its quotes don't pair up"));
    let own = words.into_iter().take_while(|word| !["|", ">", "<", "&&"].contains(&word.as_str()));
    match whole().try_get_matches_from(own) {
        Err(error) if error.use_stderr() => panic!("{line}: {error}"),
        _ => {}
    }
}

fn check_examples(command: &clap::Command, path: &str) {
    for subcommand in command.get_subcommands() {
        let path = format!("{path} {}", subcommand.get_name());
        let help = subcommand.get_after_help().map(ToString::to_string).unwrap_or_default();
        let example = help.lines().map(str::trim).find(|line| line.starts_with(&path));
        check_parses(example.unwrap_or_else(|| panic!("`{path}` has no example")));
        check_examples(subcommand, &path);
    }
}

#[test]
fn every_command_has_an_example() {
    with_room(|| check_examples(&whole(), "pinfall"));
}

#[test]
fn the_manuals_commands_are_real() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs/reference"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    let manual: String =
        pages.chain([root.join("README.md")]).map(|page| fs::read_to_string(page).unwrap()).collect();
    with_room(move || {
        let manual = manual.replace("\\\n", " ");
        let scripts = manual.split("```").filter_map(|block| block.strip_prefix("sh\n"));
        let lines: Vec<_> =
            scripts.flat_map(str::lines).filter(|line| line.starts_with("pinfall ")).collect();
        assert!(lines.len() > 30);
        lines.into_iter().for_each(check_parses);
    });
}

#[test]
fn the_help_lists_each_command_under_one_job() {
    with_room(|| {
        let help = help::by_job(whole()).render_help().to_string();
        for name in whole().get_subcommands().map(clap::Command::get_name) {
            let listed = help.lines().filter(|line| line.starts_with(&format!("  {name} ")));
            assert_eq!(listed.count(), 1, "{name} in {help}");
        }
    });
}

#[test]
fn every_fix_names_a_real_command_or_argument() {
    fn arguments(command: &clap::Command) -> Vec<String> {
        let own = command.get_arguments().map(|argument| argument.get_id().to_string());
        own.chain(command.get_subcommands().flat_map(arguments)).collect()
    }
    with_room(|| {
        let known = arguments(&whole());
        for input in Input::ALL {
            assert!(known.iter().any(|name| name == input.name()), "{input:?}");
        }
        for action in Action::ALL {
            check_parses(&format!("pinfall {} --help", action.name()));
            assert!(crate::api::offers(action.name()), "{action:?}");
        }
    });
}

#[test]
fn every_operation_is_a_command_of_its_own() {
    with_room(|| {
        let names: Vec<_> = all_subcommands().names().collect();
        let program = whole();
        for name in &names {
            let found = name.split(' ').try_fold(&program, |command, word| command.find_subcommand(word));
            assert!(found.is_some(), "`{name}` needs a group in `features::GROUPS`");
            assert_eq!(names.iter().filter(|other| *other == name).count(), 1, "{name}");
        }
    });
}

#[test]
fn each_command_has_a_description_of_its_own() {
    with_room(|| {
        let program = whole();
        let mut descriptions = std::collections::HashSet::new();
        for command in program.get_subcommands() {
            let description = command.get_about().map(ToString::to_string).unwrap_or_default();
            assert!(!description.is_empty() && descriptions.insert(description), "{}", command.get_name());
        }
    });
}
