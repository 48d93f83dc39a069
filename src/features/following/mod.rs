//! The pages with which a bowler follows the league on a phone.

pub mod more;
