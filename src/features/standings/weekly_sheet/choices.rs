use serde::{Deserialize, Serialize};

use crate::league::{NameOrder, Printing, Refusal, SheetPart, refuse};

/// Choose what the standings sheet shows, and the order of names. The league keeps it from season to season
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct SheetChoices {
    /// The sections and columns to leave off
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    pub hide: Vec<SheetPart>,
    /// Those to put back
    #[arg(long, value_name = "PART", value_delimiter = ',', hide_possible_values = true)]
    pub show: Vec<SheetPart>,
    /// How many weeks of lanes. It is 3 until it is chosen
    #[arg(long, value_name = "WEEKS")]
    pub lane_weeks: Option<u8>,
    /// How bowlers' names are printed
    #[arg(long, value_name = "ORDER")]
    pub names: Option<NameOrder>,
}

impl SheetChoices {
    /// Returns `old` with these choices applied. Anything that is not chosen stays as it was.
    pub fn over(&self, old: &Printing) -> Result<Printing, Refusal> {
        if self.hide.iter().any(|part| self.show.contains(part)) {
            refuse!(InvalidValue, "a part of the sheet is to be both hidden and shown", "choose one");
        }
        let hidden = old.hidden.iter().filter(|part| !self.show.contains(part)).chain(&self.hide);
        let printing = Printing {
            hidden: hidden.copied().collect(),
            lane_weeks: self.lane_weeks.unwrap_or(old.lane_weeks),
            names: self.names.unwrap_or(old.names),
        };
        printing.check().map(|()| printing)
    }
}
