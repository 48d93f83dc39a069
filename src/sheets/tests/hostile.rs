//! Whatever the bytes, every reader answers, and each of its refusals names the file.

use fastrand::Rng;

use super::{workbooks::*, *};

const SAMPLES: [&str; 7] = [
    "Week,Date,1-2,Lanes 3/4,5,Bye\n1,2026-09-01,1-2,4-Mar,7,5 on 9-10\n",
    ",,Game,,\nName,Hdcp,1,2,Series\nOWLS\nAnn,5,90,90,0\nBo,7,91,92,92\n",
    CLEAN,
    "Wk;Date;Team A;Team B;Won;Lost;Team\n1;10/7/25 7:00;Pals;BYE;32½;1,5;4\n;11th March 2026;2;3;1;1;5\n",
    "First\tLast\tTeam#\tAvg\tGames\tPins\nZoë\tFenn\t1\tbk175\t9\t1,520\nAl\tIto\t\t1.5E+02\t3\t400\nTotal\n",
    "date,name,f1_t1,f1_t2,f2,f10_t3,game,total\n45889,Ann,8[7-10],/,(8)/,X,1,X 7/ 9- X -8 8S / F6 X X X81\n",
    "Ann\t10\n\"Fenn, Zoë\",8[7, 10]\nAnn  7.0\nBen;F\n",
];

const SPLINTERS: [&str; 20] = [
    "\"",
    ",",
    ";",
    "\t",
    "\n",
    " ",
    "é",
    "½",
    "−",
    "\u{a0}",
    "[",
    "(",
    ":",
    "'",
    "#",
    "0",
    "E+",
    "-2147483648",
    "99999999999999999999",
    "x",
];

fn read_every_way(bytes: &[u8]) {
    fn refusals<Row>(sheet: Result<ImportedRows<Row>, Refusal>) -> Vec<Refusal> {
        sheet.map_or_else(|refusal| vec![refusal], |sheet| sheet.problems)
    }
    let source = file(bytes);
    let all = [
        refusals(scores(bytes)),
        refusals(read_roster(&source, &plain(), false)),
        refusals(read_schedule(&source, &plain())),
        refusals(read_standings(&source, &plain())),
        Vec::from_iter(read_history(&source, &plain()).err()),
        score_rolls(&source, false).err().unwrap_or_default(),
    ];
    assert_named(&all.concat());
}

fn assert_named(refusals: &[Refusal]) {
    for refusal in refusals {
        assert!(refusal.place.as_ref().is_some_and(|place| place.file.starts_with("in")), "{refusal}");
    }
}

fn splintered(random: &mut Rng, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..random.usize(1..5) {
        let from = text.floor_char_boundary(random.usize(..=text.len()));
        let to = text.floor_char_boundary(from + random.usize(..3));
        text.replace_range(from..to, SPLINTERS[random.usize(..SPLINTERS.len())]);
    }
    text
}

#[test]
fn arbitrary_bytes_get_an_answer() {
    let mut random = Rng::with_seed(1);
    for start in
        [b"".as_slice(), b"\xff\xfe", b"PK\x03\x04", &XLS[..8], b"sep=", b"bowler,game1\n"].repeat(30)
    {
        let rest = Vec::from_iter((0..random.usize(..200)).map(|_| random.u8(1..)));
        read_every_way(&[start, &rest].concat());
    }
}

#[test]
fn mutated_text_gets_an_answer() {
    let mut random = Rng::with_seed(2);
    for sample in SAMPLES.repeat(60) {
        read_every_way(splintered(&mut random, sample).as_bytes());
    }
}

#[test]
fn a_mutated_score_file_gets_an_answer() {
    let mut random = Rng::with_seed(5);
    for sample in [super::lanes::fixed(), super::lanes::tabbed()].iter().cycle().take(200) {
        let mut bytes = sample.clone();
        (0..4).for_each(|_| bytes[random.usize(..sample.len())] = b"09 -\t\nSV\xe9"[random.usize(..9)]);
        read_every_way(&bytes);
    }
}

#[test]
fn a_mutated_cell_is_refused_or_is_a_possible_score() {
    let mut random = Rng::with_seed(3);
    for sample in ["187", "a130", "x187", "1.87E+02", "X 7/ 9- X -8 (8)/ F6 X X X8[7-10]1"].repeat(2000) {
        if let Ok(Some((score, _))) = read_cell(&splintered(&mut random, sample), Default::default()) {
            assert!(score.check(Default::default()).is_ok() && !score.is_in_progress(), "{score}");
        }
    }
}

#[test]
fn mutated_workbooks_get_an_answer() {
    let mut random = Rng::with_seed(4);
    let check = |bytes: Vec<u8>| {
        assert_named(&scores(bytes).map_or_else(|refusal| vec![refusal], |sheet| sheet.problems))
    };
    let xlsx = xlsx(&[("Scores", "bowler;game1\nAnn;90")]).save_to_buffer().unwrap();
    for sample in [XLS, ODS, &xlsx].repeat(150) {
        let mut bytes = sample.to_vec();
        (0..8).for_each(|_| bytes[random.usize(..sample.len())] = random.u8(..));
        check(bytes);
    }
    // Damage inside an archive would otherwise be stopped by its checksums.
    for sample in [ODS, &xlsx].repeat(60) {
        check(with_sheet_edited(sample, |xml| splintered(&mut random, xml)));
    }
}

#[test]
fn an_endless_stream_is_refused_at_the_limit() {
    assert_refused(Source::read("in", std::io::repeat(b'x')), Code::TooLarge, "larger than 32 MB");
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let found = problems(scores(format!("bowler,game1\n{}", "Ann,301\n".repeat(5000))));
    assert_eq!(found.len(), imported_table::MOST_PROBLEMS + 1);
    assert!(found[imported_table::MOST_PROBLEMS].contains("reading stopped here"));
}
