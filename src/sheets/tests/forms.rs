//! The ways that one table can be saved.

use super::*;

#[test]
fn separators_titles_and_totals_change_nothing() {
    let forms = [
        CLEAN,
        "Week;Team;Name;Gm1;Gm2\r\n1;Pin Pals;Fenn, Zoë;187,0;A130\r\n1;Splits;Ben Ito;279;\r\n",
        "sep=|\rWk|Team|Player|-1-|-2-\r1|Pin Pals|Fenn, Zoë|187|abs\r1|Splits|Ben Ito|279.0|-",
        "Tuesday Mixed\nBowlers\n\n\tG2\tG1\t\tBowler's Name\tTEAM\tWeek #\n\n\tblind\t187\t\t Fenn,  Zoe\u{308}\t\
         Pin Pals\tWeek 1\n\t\t279\t\tBen Ito\tSplits\t1\n\t\t466\t\tTotals\n",
        "week, team, bowler, Game 1, Game 2\n1, Pin Pals, \"Fenn, Zoë\" , 1.87E+02, a\n\
         week, team, bowler, Game 1, Game 2\n1, Splits, Ben Ito, 279\n,,,466\nPrinted on Tuesday\n",
    ];
    for form in forms {
        assert_eq!(shown(scores(form)), CLEAN_ROWS, "{form}");
    }
}

#[test]
fn every_usual_encoding_reads_the_same() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{CLEAN}");
    let files = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(CLEAN).0.into_owned(),
    ];
    for bytes in files {
        assert_eq!(decode_text(&file(bytes)).unwrap(), CLEAN);
    }
    for name in ["José Núñez", "Søren Åberg", "O’Neil", "32½", "Françoise", "Müller", "João"] {
        let text = format!("bowler\n{name}\n");
        assert_eq!(decode_text(&file(encoding_rs::WINDOWS_1252.encode(&text).0)).unwrap(), text);
    }
}

#[test]
fn files_that_are_not_text_are_refused() {
    assert_refused(decode_text(&file(b"Z\0o\0")), Code::UnreadableFile, "save it as CSV, in UTF-8");
    let iphone = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic\0\0\0\0";
    for picture in [
        iphone.as_slice(),
        b"\x89PNG\r\n",
        b"\xff\xd8\xff\xe0",
        b"GIF89a\x10\0",
        b"RIFF\0\0\0\0WEBPVP8 ",
        b"BM6\0",
    ] {
        assert_refused(scores(picture), Code::UnreadableFile, "this is a picture");
    }
    assert_eq!(members(roster("BMW Bowlers\nName\nAnn\n")), ["-/Ann/0"]);
    assert_refused(scores("%PDF-1.7"), Code::UnreadableFile, "not plain text");
    assert_refused(scores("<html><p>Ann"), Code::UnreadableFile, "web page");
    assert_refused(scores("\n\n"), Code::UnreadableFile, "it is empty");
}

#[test]
fn a_protected_name_loses_one_apostrophe() {
    let roster = "bowler\n'=SUM(A1)\n''@home\n'Tis Ann\n\"Big Al\" Ito\n\"Al \"\"Ace\"\" Roy\"\n";
    let names = rows(read_roster(&file(roster), &plain(), false)).into_iter().map(|row| row.bowler.value);
    assert_eq!(Vec::from_iter(names), ["=SUM(A1)", "'@home", "'Tis Ann", "Big Al Ito", "Al \"Ace\" Roy"]);
}

#[test]
fn an_open_quote_never_swallows_rows() {
    assert_refused(scores("bowler,game1,notes\nAnn,100,\"late\nBen,120,\n"), Code::UnreadableFile, "line 2");
    let two_open = "bowler,game1,notes\n\nAnn,100,\"late\nBen,120,\"early\n";
    assert_refused(scores(two_open), Code::UnreadableFile, "line 3");
}

#[test]
fn an_unquoted_comma_never_shifts_cells() {
    let found = problems(read_roster(&file("team,bowler\nSplits,Fenn, Zoë\n"), &plain(), false));
    assert!(found[0].starts_with("in, line 2: \"Zoë\" lies beyond the header's 2 columns"), "{found:?}");
}

#[test]
fn every_error_is_listed_with_its_place() {
    let sheet =
        scores("title\n\nweek,bowler,Gm1,notes\n1,Ann,301,\"two\nlines\"\n\nx,Ben,1o0\n1,Cy,90\n1,,90\n");
    assert_eq!(sheet.as_ref().unwrap().rows.len(), 1);
    let found = problems(sheet);
    assert_eq!(found[0], "in, line 4, column 3 (Gm1): 301 is not a possible score: give 0 to 300");
    let places = Vec::from_iter(found.iter().filter_map(|problem| Some(problem.split_once(':')?.0)));
    assert_eq!(
        places[1..],
        ["in, line 7, column 1 (week)", "in, line 7, column 3 (Gm1)", "in, line 9, column 2 (bowler)"]
    );
}

#[test]
fn a_column_is_mapped_by_its_heading_or_its_number() {
    let german = "Spieler;Spiel;Spiel;Name\nAnn;100;120;x\n";
    assert_refused(scores(german), Code::UnreadableFile, "--column");
    let with = |flags: &[&str]| {
        scores_with(
            german,
            &ReadOptions { column: flags.iter().map(|&flag| flag.into()).collect(), ..plain() },
        )
    };
    assert_eq!(shown(with(&["spieler=bowler", "#2=game1", "#3=game2"])), ["Ann|1:100 2:120"]);
    assert_refused(with(&["Spiel=game1"]), Code::AmbiguousFile, "--column \"#2=game1,#3=ignore\"");
    assert_refused(with(&["Spiel=gaem"]), Code::InvalidValue, "game1");
    assert_refused(with(&["#2=game1", "Woche=week"]), Code::InvalidValue, "\"Woche\"");
}

#[test]
fn every_filled_column_that_is_not_read_is_listed() {
    let warnings = warnings(&scores("bowler,game1,Gme2,Notes,Spare\nAnn,100,120,late,\n").unwrap());
    assert_eq!(
        warnings,
        [
            "in, line 1: columns #3 (Gme2), #4 (Notes) were left out: if one is needed, give --column \"#3=COLUMN\""
        ]
    );
}

#[test]
fn a_team_called_total_keeps_its_rows() {
    assert_eq!(
        shown(scores("team,bowler,game1\nTotal,Ann,100\nTotal,,v\nTotal,,220\n")),
        ["Total|Ann|1:100", "Total|1:v"]
    );
}

#[test]
fn a_name_is_joined_from_its_parts() {
    for sheet in [
        "Last,First,Suffix,G1\nFenn,Al,Jr,90\n",
        "Name,Surname,G1\nAl,Fenn Jr,90\n",
        "Name,Last,G1\nAl Fenn Jr,Fenn,90",
    ] {
        assert_eq!(shown(scores(sheet)), ["Al Fenn Jr|1:90"], "{sheet}");
    }
}
