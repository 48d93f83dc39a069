//! Merges an import's diagnostics, so that one cause gives one message however many rows it affects.

use std::collections::{BTreeSet, HashMap};

use crate::league::{Code, Diagnostic, Refusal, Warning, WarningCode};

/// When there are more diagnostics of one kind than this, they are assumed to have one cause, even though their
/// wording differs.
const MOST_OF_A_KIND: usize = 10;
const MOST_LINES_NAMED: usize = 5;

pub fn fold_refusals(mut refusals: Vec<Refusal>) -> Vec<Refusal> {
    // A row that repeats another row is refused once for each of its games, so only the first refusal is kept.
    refusals.dedup_by(|next, first| {
        [next.code, first.code] == [Code::BowlerTwice; 2]
            && line(first).is_some()
            && line(next) == line(first)
    });
    fold_kinds(fold_repeats(refusals), |refusal| match refusal.code {
        // These refusals are not merged by kind, because each needs its own answer.
        Code::UnknownBowler | Code::AmbiguousName | Code::DiffersFromRecord | Code::InvalidRules => None,
        Code::InvalidValue => Some(heading(refusal)),
        _ => Some(None),
    })
}

pub fn fold_warnings(warnings: Vec<Warning>) -> Vec<Warning> {
    fold_kinds(fold_repeats(warnings), |warning| match warning.code {
        WarningCode::DiffersFromSheet | WarningCode::Assumed => Some(heading(warning)),
        _ => None,
    })
}

fn heading<C>(diagnostic: &Diagnostic<C>) -> Option<String> {
    diagnostic.place.as_ref()?.heading.clone()
}

fn line<C>(diagnostic: &Diagnostic<C>) -> Option<usize> {
    diagnostic.place.as_ref()?.line()
}

/// Groups diagnostics that have the same key, code, field and fixes, in the order of each group's first member.
/// A diagnostic with no key or no line is in a group of its own.
fn groups<C: PartialEq>(
    diagnostics: Vec<Diagnostic<C>>,
    key: impl Fn(&Diagnostic<C>) -> Option<Option<String>>,
) -> Vec<Vec<(usize, Diagnostic<C>)>> {
    let mut groups: Vec<Vec<(usize, Diagnostic<C>)>> = Vec::new();
    let mut by_key: HashMap<_, Vec<usize>> = HashMap::new();
    for (order, diagnostic) in diagnostics.into_iter().enumerate() {
        let (Some(_), Some(key)) = (line(&diagnostic), key(&diagnostic)) else {
            groups.push(vec![(order, diagnostic)]);
            continue;
        };
        let candidates =
            by_key.entry((key, format!("{:?}", (&diagnostic.field, &diagnostic.fixes)))).or_default();
        match candidates.iter().find(|&&at| groups[at][0].1.code == diagnostic.code) {
            Some(&at) => groups[at].push((order, diagnostic)),
            None => {
                candidates.push(groups.len());
                groups.push(vec![(order, diagnostic)]);
            }
        }
    }
    groups
}

fn fold_repeats<C: PartialEq>(diagnostics: Vec<Diagnostic<C>>) -> Vec<Diagnostic<C>> {
    let fold = |mut group: Vec<(usize, Diagnostic<C>)>| {
        let (_, first) = group.remove(0);
        let others: BTreeSet<_> = group
            .iter()
            .filter_map(|(_, other)| line(other))
            .filter(|&at| Some(at) != line(&first))
            .collect();
        if others.is_empty() {
            return first;
        }
        Diagnostic {
            problem: format!("{} (in {} rows: also {})", first.problem, others.len() + 1, lines(&others)),
            ..first
        }
    };
    // Diagnostics about a header's cells can have the same wording for different columns. Their fixes say
    // which column, and keep them in separate groups.
    let key = |diagnostic: &Diagnostic<C>| Some(Some(diagnostic.problem.clone()));
    groups(diagnostics, key).into_iter().map(fold).collect()
}

fn fold_kinds<C: PartialEq>(
    diagnostics: Vec<Diagnostic<C>>,
    kind: impl Fn(&Diagnostic<C>) -> Option<Option<String>>,
) -> Vec<Diagnostic<C>> {
    let mut kept = Vec::new();
    for mut group in groups(diagnostics, kind) {
        if group.len() > MOST_OF_A_KIND {
            let others = group.split_off(1);
            let at = lines(&others.iter().filter_map(|(_, other)| line(other)).collect());
            group[0].1.problem += &format!(" (and {} more like it, on {at})", others.len());
        }
        kept.extend(group);
    }
    kept.sort_by_key(|&(order, _)| order);
    kept.into_iter().map(|(_, diagnostic)| diagnostic).collect()
}

fn lines(all: &BTreeSet<usize>) -> String {
    let named: Vec<_> = all.iter().take(MOST_LINES_NAMED).map(usize::to_string).collect();
    let more = if all.len() > named.len() { "…" } else { "" };
    format!("line{} {}{more}", if all.len() == 1 { "" } else { "s" }, named.join(", "))
}
