//! Choosing a league's region, and the time zone that decides which day it is there.

use chrono_tz::{TZ_VARIANTS, Tz};

use super::LeagueDraft;
use crate::league::{Input, LeagueEvent, Refusal, Region, refusal};

impl LeagueDraft {
    pub fn choose_region(&mut self, name: &str) -> Result<(), Refusal> {
        let region: Region = name.parse()?;
        if self.state.league.region == region {
            return Ok(());
        }
        self.league_event(LeagueEvent::RegionChosen { region })
    }

    pub fn choose_time_zone(&mut self, name: &str) -> Result<(), Refusal> {
        let time_zone = time_zone_named(name)?;
        if self.state.league.time_zone == Some(time_zone) {
            return Ok(());
        }
        self.league_event(LeagueEvent::TimeZoneChosen { time_zone })
    }
}

/// Finds a time zone by name. People write "america/new york" for America/New_York, so case is ignored and a
/// space matches an underscore.
fn time_zone_named(name: &str) -> Result<Tz, Refusal> {
    let wanted = name.trim().replace(' ', "_");
    let found = TZ_VARIANTS.into_iter().find(|zone| zone.name().eq_ignore_ascii_case(&wanted));
    found.ok_or_else(|| {
        let advice = "give a continent and a large city, such as America/Chicago";
        refusal!(InvalidValue, "there is no time zone named \"{name}\"", advice).about(Input::TimeZone)
    })
}
