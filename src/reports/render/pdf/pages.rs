//! Distributes strips over pages, and over the columns of a page.

use super::strip::{Strip, height_of};

/// Strips that run down one column and on into the next, as a newspaper's text does.
pub struct FlowedStrips {
    pub strips: Vec<Strip>,
    pub across: usize,
    /// The distance from one column's left edge to the next one's.
    pub pitch: f32,
    pub space_above: f32,
}

pub struct PageStack {
    height: f32,
    full: Vec<Strip>,
    current: Strip,
}

impl PageStack {
    pub fn new(height: f32) -> Self {
        Self { height, full: vec![], current: Strip::default() }
    }

    pub fn finish(mut self) -> Vec<Strip> {
        self.turn();
        self.full
    }

    fn turn(&mut self) {
        self.full.push(std::mem::take(&mut self.current));
    }

    /// Adds strips. Those that are marked to stay together move to a new page together, unless they would nearly
    /// fill it.
    pub fn add(&mut self, strips: &[Strip]) {
        for run in runs(strips, self.height) {
            if self.current.height > 0.0 && self.current.height + height_of(run) > self.height {
                self.turn();
                self.current = Strip::stacked(reminder(run));
            }
            run.iter().for_each(|strip| self.current.append(strip));
        }
    }

    /// Adds strips in columns, under those of `before` that are marked to stay with them. The columns on the last
    /// page are as even as they can be.
    pub fn add_flowed(&mut self, before: &[Strip], flowed: &FlowedStrips) {
        let loose = before.iter().rposition(|strip| !strip.stays_with_next).map_or(0, |last| last + 1);
        let (loose, mut heading) = before.split_at(loose);
        self.add(loose);

        let runs = runs(&flowed.strips, self.height);
        let mut rest = runs.as_slice();
        while !rest.is_empty() {
            let room = self.height - self.current.height - height_of(heading) - flowed.space_above;
            let mut columns = filled(rest, flowed.across, room);
            if run_count(&columns) == rest.len() {
                columns = evened(rest, flowed.across, room);
            } else if columns.is_empty() && self.current.height == 0.0 {
                // No page has room for this run, so it gets one to itself.
                columns = vec![&rest[..1]];
            }
            if !columns.is_empty() {
                let mut band = Strip { space_above: flowed.space_above, ..Strip::default() };
                for (index, column) in columns.iter().enumerate() {
                    let strips = reminder(column[0]).into_iter().chain(column.iter().copied().flatten());
                    band.place((index as f32 * flowed.pitch, 0.0), &Strip::stacked(strips));
                }
                heading.iter().chain([&band]).for_each(|strip| self.current.append(strip));
                heading = &[];
            }
            rest = &rest[run_count(&columns)..];
            if !rest.is_empty() {
                self.turn();
            }
        }
    }
}

/// Strips that stay together.
type StripRun<'a> = &'a [Strip];

fn runs(strips: &[Strip], page_height: f32) -> Vec<StripRun<'_>> {
    let runs = strips.chunk_by(|strip, _| strip.stays_with_next);
    runs.flat_map(|run| run.chunks(if nearly_fill(run, page_height) { 1 } else { run.len() })).collect()
}

fn reminder(run: StripRun<'_>) -> Option<&Strip> {
    run.first()?.reminder.as_deref()
}

fn run_count(columns: &[&[StripRun<'_>]]) -> usize {
    columns.iter().map(|column| column.len()).sum()
}

/// Fills up to `across` columns of this height with as many of the runs as they hold.
fn filled<'r, 'a>(mut runs: &'r [StripRun<'a>], across: usize, height: f32) -> Vec<&'r [StripRun<'a>]> {
    let mut columns = vec![];
    while columns.len() < across && !runs.is_empty() {
        let mut used = reminder(runs[0]).map_or(0.0, |header| header.height);
        let mut count = 0;
        while count < runs.len() && used + height_of(runs[count]) <= height {
            used += height_of(runs[count]);
            count += 1;
        }
        if count == 0 {
            break;
        }
        columns.push(&runs[..count]);
        runs = &runs[count..];
    }
    columns
}

/// Returns the shortest columns that hold all the runs. They must fit in `room`.
fn evened<'r, 'a>(runs: &'r [StripRun<'a>], across: usize, room: f32) -> Vec<&'r [StripRun<'a>]> {
    let mut too_short = 0.0;
    let mut enough = room;
    while enough - too_short > 1.0 {
        let height = (too_short + enough) / 2.0;
        if run_count(&filled(runs, across, height)) == runs.len() {
            enough = height;
        } else {
            too_short = height;
        }
    }
    filled(runs, across, enough)
}

fn nearly_fill(strips: &[Strip], page_height: f32) -> bool {
    height_of(strips) > 0.9 * page_height
}

/// Marks the strips to stay on one page, unless they would nearly fill it.
pub fn keep_together(strips: &mut [Strip], page_height: f32) {
    if !nearly_fill(strips, page_height) {
        strips.iter_mut().rev().skip(1).for_each(|strip| strip.stays_with_next = true);
    }
}
