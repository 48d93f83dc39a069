//! Describes the rules for matches and standings.

use super::{either, said};
use crate::{
    league::{
        Points, Rules,
        rules::{AgainstAbsent, Opponents, Unearned, Unopposed},
    },
    reports::words::{counted, listed, margin, tie_break},
};

pub fn night(rules: &Rules) -> Vec<String> {
    said([
        Some(format!(
            "A lineup has {}, and a night has {}.",
            counted(rules.team_size, "bowler"),
            counted(rules.games, "game")
        )),
        (!rules.scoring.is_ten_pin()).then(|| format!("Games are scored as {}.", rules.scoring)),
        rules.lineup.average_cap.map(|cap| format!("A lineup's averages may add up to {cap} at most.")),
    ])
}

pub fn points(rules: &Rules) -> Vec<String> {
    let points = &rules.points;
    let stakes = |game: Points, series: Points| {
        let stakes = [(game, "each game"), (series, "the series")]
            .into_iter()
            .filter(|&(stake, _)| stake > Points::ZERO);
        Some(listed(stakes.map(|(stake, what)| format!("{} for {what}", counted(stake, "point")))))
            .filter(|it| !it.is_empty())
    };
    let near = format!("bowling their average less {}", margin(rules.forfeit.within));
    said([
        stakes(points.game, points.series).map(|stakes| format!("The team with the higher total wins {stakes}.")),
        stakes(points.bowler_game, points.bowler_series)
            .map(|stakes| format!("A bowler who beats the opponent in the same position wins {stakes}.")),
        (rules.match_points(rules.games) > Points::ZERO).then(|| "A tie halves the points.".into()),
        points.has_head_to_head().then(|| {
            let how = match points.against_absent {
                AgainstAbsent::Earns => format!("earns them by {near}"),
                AgainstAbsent::Wins => "simply wins them".into(),
                AgainstAbsent::Scores => "must beat that score, which can win them too".into(),
                AgainstAbsent::EarnsOrLoses => format!("earns them by {near}, or else loses them to the other team"),
            };
            format!("One who faces an absentee or a vacancy {how}.")
        }),
        (points.opponents == Opponents::All).then(|| "Every team meets every other on every night.".into()),
        (points.own_average > Points::ZERO).then(|| {
            format!("A team wins {} for each game in which its scratch total reaches its lineup's averages.", counted(points.own_average, "point"))
        }),
        (!points.by_rank.is_empty()).then(|| {
            format!("The night's best series in the league win {} points, from the highest down. Tied teams share their places' points.", listed(&points.by_rank))
        }),
        points.per_pins.map(|pins| format!("A team wins a point for every {}. Those left over go on to the next night.", counted(pins, "pin"))),
        rules.handicap.is_some().then(|| "Totals and pins are with handicap, unless they are called scratch.".into()),
    ])
}

pub fn forfeits(rules: &Rules) -> Vec<String> {
    let forfeit = &rules.forfeit;
    let gets = |rule| match rule {
        Unopposed::Wins => "simply wins the points".into(),
        Unopposed::Earns => {
            format!("earns the points by bowling its averages, each less {}", margin(forfeit.within))
        }
    };
    said([
        Some(format!(
            "A team forfeits a game unless it has {} present.",
            counted(forfeit.legal_lineup, "bowler")
        )),
        Some(format!("Its opponent {}.", gets(forfeit.opponent))),
        Some(format!("A team with a bye {}.", gets(forfeit.bye))),
        either(
            forfeit.unearned == Unearned::Lost,
            "A point that isn't earned is lost.",
            "A point that isn't earned is neither won nor lost.",
        ),
    ])
}

pub fn standings(rules: &Rules) -> Vec<String> {
    let later = rules.segments.start_weeks.get(1..).unwrap_or_default();
    said([
        Some(format!(
            "Teams are listed by points won, and then by {}.",
            tie_break(rules.standings.tie_break)
        )),
        Some("A tie for a title takes a roll-off.".into()),
        (!later.is_empty()).then(|| {
            format!("The points start again in {}.", listed(later.iter().map(|week| format!("week {week}"))))
        }),
    ])
}
