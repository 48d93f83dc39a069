//! What a league brings from another program: its standings so far, and its past seasons.

mod forms;
mod import_past_seasons;
mod import_standings;
pub mod page;
mod past_seasons;

pub use forms::SECTION;
pub use import_past_seasons::ImportHistory;
pub use import_standings::ImportStandings;

use crate::app::{Interface, Operation, access::Right::Manage};

pub fn operations(interface: &mut impl Interface) {
    interface.import::<ImportStandings>(Operation {
        name: "import standings",
        right: Manage,
        example: "import standings standings.csv --week 10",
    });
    interface.import::<ImportHistory>(Operation {
        name: "import history",
        right: Manage,
        example: "import history final-averages.xlsx --season 2019-20 --add-bowlers",
    });
}
