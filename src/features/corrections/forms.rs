use super::{
    commands::{ConfirmScore, CorrectBall, CorrectGame, CorrectLineup, CorrectPlacement, Void},
    correct_date::CorrectDate,
    undo::Undo,
};
use crate::{
    forms::{Care, Control, Field, FormContext, Section, Task, Then, new_bowler},
    league::{Game, Score},
};

pub const SECTION: Section = Section { title: "Corrections", page: "/office", is_money: false, tasks: TASKS };

const TASKS: &[Task] = &[
    Task::of::<CorrectGame>("Correct a score", "You will see what it moves before it is recorded.", |context| {
        let cell = |game: &Game| match &game.score {
            Score::Balls(card) => card.to_string(),
            score => score.to_string(),
        };
        let score = Field::text("score", "What it should be").current(picked_game(context).map(cell)).hint(
            "A total such as 187, a for absent, v for vacant, i73 for a partial game, p187 for a pacer, or the \
             whole game in marks: X 7/ 9- and so on.",
        );
        one_game(context, [score])
    }).words("wrong fix typo mistake change game misread").related(&["correct-bowler", "void", "correct-ball"])
    .common()
    .then(Then::Notice),
    Task::of::<CorrectPlacement>(
        "Correct who bowled, or when",
        "For scores that were put under the wrong name, team, week or date. Fill in only what was wrong.",
        |context| {
            whole_night(
                context,
                [
                    context.anyone("to", "Who really bowled")
                        .optional()
                        .hint("If they have that game too, the two swap."),
                    new_bowler(),
                    context.teams("to_team", "For which team").or("The same team"),
                    context.weeks("to_week", "For which week").or("The same week"),
                    Field::date("date", "On which date").optional().hint("For a pre-bowl or a make-up."),
                ],
            )
        },
    ).words("wrong name person sub substitute swap")
    .named("correct-bowler")
    .common()
    .then(Then::Notice),
    Task::of::<CorrectDate>(
        "Correct the date of a match",
        "For a make-up or a pre-bowl. A bowler who bowled on another day than the rest keeps their own.",
        |context| {
            vec![
                context.this_week(),
                context.teams("team", "Either of the two teams"),
                Field::date("date", "When it was really bowled"),
                Field::tick("alone", "Only this team bowled on that day"),
            ]
        },
    )
    .then(Then::Notice),
    Task::of::<Void>("Void a game", "Strike out a game that should never have been recorded.", |context| {
        whole_night(context, [])
    }).words("delete remove strike score")
    .then(Then::Notice),
    Task::of::<CorrectBall>("Correct one ball", "For a game that was recorded ball by ball.", |context| {
        one_game(
            context,
            [
                Field::number("frame", "Frame", 1..=10),
                Field::number("ball", "Ball of that frame", 1..=3),
                Field::text("mark", "What it should be").hint("0 to 10, X, /, - or F for a foul."),
            ],
        )
    })
    .then(Then::Notice),
    Task::of::<CorrectLineup>("Correct a night's lineup", "The order in which a team really bowled.", |context| {
        let team = context.team().map(|team| team.id);
        let mut games: Vec<_> = context.tonight().map(|game| game.placement).collect();
        games.retain(|game| game.team == team && game.position.is_some());
        games.sort_by_key(|game| (game.position, game.number));
        let mut bowlers = Vec::new();
        for person in games.iter().filter_map(|game| context.figures.people().get(game.bowler?)) {
            bowlers.extend(Some(person).filter(|person| !bowlers.contains(person)));
        }
        vec![
            context.this_week().subject(),
            context.teams("team", "Team").subject(),
            context.order(&bowlers),
            context.game_numbers().or("The whole night"),
        ]
    }).words("order").for_teams()
    .then(Then::Notice),
    Task::of::<ConfirmScore>("Say that an odd score is right", "It then leaves the list of things to fix.", |context| one_game(context, [])).words("confirm").one_click("It is right")
        .then(Then::ThisWeek),
    Task::of::<Undo>("Undo a change", "Take back anything in History, such as a wrong upload.", |context| {
        let note = match context.typed.get("entry") {
            Some(_) => "The next page shows the change, and what undoing it does.",
            None => "This takes back the newest change. For an older one, use its Undo button in History.",
        };
        vec![Field::new("note", note, Control::Note).optional(), Field::new("entry", "", Control::HiddenNumber).optional()]
    }).words("mistake revert")
    .care(Care::Confirmed)
    .then(Then::Notice),
];

fn picked_game<'a>(context: &FormContext<'a>) -> Option<&'a Game> {
    let number = context.typed.parse("game").unwrap_or(1);
    context.their_games().find(|game| game.placement.number == number)
}

fn one_game(context: &FormContext<'_>, rest: impl IntoIterator<Item = Field>) -> Vec<Field> {
    whose(context, context.game_numbers().value(1).subject(), rest)
}

fn whole_night(context: &FormContext<'_>, rest: impl IntoIterator<Item = Field>) -> Vec<Field> {
    whose(context, context.game_numbers().or("The whole night").subject(), rest)
}

fn whose(context: &FormContext<'_>, game: Field, rest: impl IntoIterator<Item = Field>) -> Vec<Field> {
    let scores: Vec<_> = context
        .their_games()
        .map(|game| format!("{} in game {}", game.score, game.placement.number))
        .collect();
    let note = Field::new("recorded", format!("Recorded now: {}.", scores.join(", ")), Control::Note);
    let note = (!scores.is_empty()).then(|| note.optional());
    let team = context.teams("team", "The team that it is recorded for").or("Their own").rare();
    let picks = [context.this_week().subject(), context.bowlers_that_week().subject(), game];
    picks
        .into_iter()
        .chain(note)
        .chain(rest)
        .chain([team.hint("Needed only where two teams had a vacancy.")])
        .collect()
}
