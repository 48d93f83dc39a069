//! A league's rules, its events, the state that they fold into, and the decisions that accept or refuse
//! a command. Pure: no database, no clock, no randomness.

mod achievements;
mod children;
pub mod contact;
mod decisions;
mod events;
mod game;
mod games;
mod ids;
mod index;
mod mentions;
pub mod money;
pub mod names;
mod night;
mod numbers;
mod pairings;
mod partial;
mod people;
mod playoff;
mod presets;
mod printing;
mod remarks;
mod rest_of_schedule;
mod roster;
mod round_robin;
pub mod rules;
mod score;
mod season;
mod state;
mod year;

pub use achievements::{Achievement, AchievementRules, Deed, Token};
pub use children::Children;
pub use decisions::*;
pub use events::*;
pub use game::{Game, Misfit, Placement};
pub use games::Games;
pub use ids::*;
pub use night::{Counts, Forfeit, GameRange, Holder, Match, Night};
pub use numbers::{Percent, Points, Rounding, Tally};
pub use pairings::first_lane_of;
pub use people::{Details, People, Person};
pub use playoff::{DecidedBy, Entrant, Heat, Playoff, PlayoffFormat, TieBroken};
pub use presets::{Preset, Usual};
pub use printing::{NameOrder, Printing, SheetPart};
pub use remarks::{
    Action, At, Code, Culprit, Doubt, Input, Mend, Place, Problems, Refusal, Remark, Step, Voice, Warning,
};
pub(crate) use remarks::{refusal, refuse, remark, warning};
pub use rest_of_schedule::ScheduleSoFar;
pub use roster::{Carried, CarriedStanding, Entering, Highs, LastGames, Member, Membership, Team};
pub use round_robin::{Pairing, round_robin};
pub use rules::Rules;
pub use score::{Cause, Score};
pub use season::{FinalPlace, Season, Title, TitleBy};
pub use state::{League, ListedSeason, State, Undone, Undos};
pub use year::BowlingYear;
