#!/bin/sh
# Makes release-2/: a made-up league that has every type of event, version and field that format-1/ lacks, its
# export, and its reports. Once they are released those files never change, and this only shows where they came from.
#
# usage: make-release-2.sh PINFALL    (it needs sqlite3 too)
set -eu
program=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
frozen=$(cd "$(dirname "$0")" && pwd)/release-2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PINFALL_DB=league.db PINFALL_ACTOR=secretary
p() { "$program" "$@"; }
fix() { "$program" "$@" --reason "Made-up reason"; }
# money WEEK DATE COMMAND...
money() { week=$1 date=$2 && shift 2 && p money "$@" --week "$week" --date "$date"; }
# journal COLUMN AMOUNT gives that amount's item (1) or entry (2).
journal() { p money journal --format csv | grep -F ",$2," | cut -d, -f"$1"; }

# A ten-pin season, with money and a playoff. The as-of reports count its entries: 28 confirms a score, and 40 is the
# payment that is voided.
p league start "Frozen Pairs (made up)" 2023-24 --team-size 2 --games 2 --set segments.start_weeks=1,3
p rules set average.entering=blended average.rounding=nearest handicap.rounding=nearest handicap.game_cap=280 \
    absent.score=135 vacancy.average=150 lineup.average_cap=335 forfeit.unearned=lost forfeit.within=5% \
    points.bowler_game=1 points.against_absent=earns-or-loses points.own_average=1 \
    standings.tie_break=head-to-head awards.extra_games=false awards.minimum_share=50 achievements.preset=classic \
    achievements.own="190 pin: game of 190, average up to 180, class men, once a season"
p rules set --from-week 3 handicap.method=team-basis handicap.team_basis=400 handicap.team_percent=80 \
    handicap.team_maximum=70 absent.handicap=false vacancy.average=none vacancy.handicap=false
p league sheet --hide most-improved,to-raise --lane-weeks 2 --names last-first
p import roster - <<'END'
team,bowler,entering_average,class
Owls,Zoë Fenn,150,women
Owls,Bo Ito,180,men
Larks,Cy Novak,160,men
Larks,Di Silva,125,women
Wrens,Ed Price,170,men
Wrens,Gus Gone,140,men
Swifts,Hal Moreau,155,men
,Ida Rossi,165,women
END
p import schedule - <<'END'
week,date,games,team_a,team_b,lanes
1,2023-09-04,,Owls,Larks,1-2
1,2023-09-04,,Wrens,Swifts,3-4
2,2023-09-11,1,Owls,Wrens,1-2
2,2023-09-11,1,Larks,Swifts,3-4
2,2023-09-11,2,Owls,Swifts,1-2
2,2023-09-11,2,Larks,Wrens,3-4
3,2023-09-18,,Larks,Wrens,1-2
3,2023-09-18,,Owls,Swifts,3-4
4,2023-09-25,,Owls,Wrens,1-2
4,2023-09-25,,Larks,BYE,3-4
4,2023-09-25,,Swifts,BYE,5-6
END
p team captain Owls "Zoë Fenn"
p team captain Wrens "Gus Gone"
p team captain Larks "Cy Novak"
p team captain Larks --remove
for system in eight-pin-no-tap eight-pin-no-tap-with-spares nine-pin-no-tap-with-spares \
    current-frame duckpin ten-pin; do
    p week scoring 3 "$system"
done
p week scoring 4 nine-pin-no-tap

p money set money.weekly.lineage=12.50 money.weekly.prize=7.50 money.substitutes=split money.vacancies=team-pays \
    money.byes=free money.last_weeks=1 money.last_weeks_due=2 money.arrears_limit=30 money.currency=CAD \
    money.banknotes=20,10,5 prizes.places=50%,30% prizes.segment_places=15,5 prizes.per_point=20% \
    prizes.awards.scratch_game=10 prizes.team_awards.handicap_series=8 prizes.round_to=0.25 prizes.shown=true
p money set --from-week 3 money.weekly.prize=8 money.substitutes=substitute-pays money.only_nights_bowled=true
p money rate "Di Silva" lineage 9.50
p money rate "Di Silva" lineage --remove --from-week 3
p money opening bank 100
p money opening cash 20
p money opening prize 125
p money opening "Bo Ito" 10
p money opening Larks -5

p import scores - <<'END'
week,team,bowler,game1,game2
1,Owls,Zoë Fenn,X 7/ 9- X -8 8[7-10]/ F6 X X X81,171
1,Owls,Bo Ito,268,a
1,Larks,Cy Novak,150,192
1,Larks,Di Silva,120,131
1,Wrens,Ed Price,188,173
1,Wrens,Gus Gone,133,147
1,Swifts,Hal Moreau,160,152
1,Swifts,Vacancy,v,v
2,Owls,Zoë Fenn,162,140
2,Owls,Bo Ito,191,178
2,Wrens,Ed Price,166,181
2,Wrens,Ida Rossi,159,175
2,Larks,Cy Novak,181,159
2,Larks,Di Silva,117,41
2,Swifts,Hal Moreau,149,170
2,Swifts,Vacancy,v,v
3,Owls,Zoë Fenn,155,149
3,Owls,Bo Ito,184,203
3,Wrens,Ed Price,a,a
3,Wrens,Gus Gone,151,138
3,Larks,Cy Novak,172,166
3,Larks,Di Silva,128,135
3,Swifts,Hal Moreau,231,228
3,Swifts,Vacancy,v,v
4,Owls,Zoë Fenn,9 X 7/ 72 9 9 8- X 9 9X8,201
4,Owls,Bo Ito,234,219
4,Wrens,Ed Price,222,240
4,Wrens,Gus Gone,180,175
4,Larks,Cy Novak,140,205
4,Larks,Di Silva,101,160
4,Swifts,Hal Moreau,190,186
4,Swifts,Vacancy,v,v
END
p confirm "Di Silva" --week 2 --game 2
p week hand-over 1
p week hand-over 1 --bowler "Cy Novak" --remove
p week hand-over 3

money 1 2023-09-04 charge "every team" 5 --fund membership --note "Team fee"
money 1 2023-09-04 pay "Zoë Fenn" 100 --by cheque
money 1 2023-09-04 pay "Gus Gone" 40
money 1 2023-09-04 charge "Gus Gone" 3 --note "Shirt for Gus Gone"
money 1 2023-09-04 pay Swifts 45 --by bank
money 1 2023-09-04 income 35 --note Raffle
money 1 2023-09-05 deposit
p import payments - <<'END'
week,date,bowler,amount,by
2,2023-09-11,Bo Ito,90,cash
2,2023-09-11,Cy Novak,81,cheque
2,2023-09-11,Hal Moreau,60,bank
END
money 2 2023-09-11 pay "Ed Price" 600
fix money void "$(journal 1 600.00)"
money 2 2023-09-11 pay "Ida Rossi" 77
fix money undo "$(journal 2 77.00)"
money 2 2023-09-11 waive "Di Silva" 17 --fund lineage --note "In hospital"
money 3 2023-09-18 refund "Zoë Fenn" 15
money 4 2023-09-25 spend 150 --fund lineage --by cheque --note Lanes
p money reconcile 400 --uncleared 150 --date 2023-09-30

p playoff arrange Owls Larks --date 2023-10-02
fix playoff arrange --top 4 --as knock-out --date 2023-10-02 --replace
fix playoff cancel
p playoff arrange Owls Wrens Larks --as stepladder --by total-pins --first-lane 3 --date 2023-10-02
p import scores - <<'END'
week,team,bowler,game1,game2
5,Wrens,Ed Price,170,245
5,Wrens,Gus Gone,140,160
5,Larks,Cy Novak,180,
5,Larks,Di Silva,125,
END
p playoff tie-break Wrens
p import scores - <<'END'
week,team,bowler,game1,game2
5,Owls,Zoë Fenn,,158
5,Owls,Bo Ito,,187
END
p season close
money 5 2023-10-09 hand-over "Gus Gone" --by cheque
money 5 2023-10-09 hand-over --by bank
# This moves prizes that were paid. Only one bowler's are settled again.
fix season reopen
fix correct game "Bo Ito" 208 --week 1 --game 1
p season close
money 5 2023-10-16 hand-over "Bo Ito" --by cash

# A season that isn't certified, with a rolling average and points of other kinds.
p season next 2024-25 --minimum-games 4
p rules set certified=false average.last_games=3 standings.tie_break=scratch-pins segments.start_weeks=none \
    points.bowler_game=0 points.opponents=all points.by_rank=3,2,1 points.per_pins=100
p team division Owls East
p team division Larks East
p money set prizes.division_places=25 prizes.per_point=0.50
p schedule generate --weeks 2 --first-date 2024-09-02
p import scores - <<'END'
week,team,bowler,game1,game2
1,Owls,Zoë Fenn,177,300
1,Owls,Bo Ito,169,190
1,Larks,Cy Novak,158,164
1,Larks,Di Silva,133,126
1,Wrens,Ed Price,179,202
1,Wrens,Gus Gone,145,122
1,Swifts,Hal Moreau,171,148
1,Swifts,Ida Rossi,168,183
END

# A five-pin season, and a past one of candlepin.
p season next 2025-26
p rules set scoring=five-pin certified=true average.last_games=none points.opponents=scheduled \
    points.by_rank=none points.per_pins=none lineup.average_cap=none handicap.game_cap=none \
    handicap.method=individual handicap.team_basis=none handicap.team_percent=none handicap.team_maximum=none
p schedule generate --weeks 2 --first-date 2025-09-01
p record "Zoë Fenn" "X H,5,5 L,/ 5F,-,3 A,2,2 C,3,2 S,5,2 R,/ X X,X,X" 212 --week 1
p record "Bo Ito" 198 331 --week 1
fix correct ball "Zoë Fenn" 2 --week 1 --game 1 --frame 2 --ball 3
fix correct game "Bo Ito" "H,5,5 X 10,/ 5,5,3 X X L,-,2 A,2,- 7,3,5 R,/,H" --week 1 --game 1
p roll "Bo Ito" X H --week 2 --game 1
p import history - --season 2019-20 --scoring candlepin <<'END'
week,date,bowler,game1,game2
1,2019-09-02,Zoë Fenn,96,104
END
p erase "Gus Gone" --confirm --reason "On request"

# What is not in the log. Each invitation makes a sign-in link, which is neither shown nor kept.
{
    p account add admin --administrator
    p account grant sam secretary --invite
    p account grant scout scorer --team Owls --invite
    p account grant tess treasurer --invite
    p account grant audrey auditor --invite
} >/dev/null
sqlite3 league.db 'DELETE FROM credentials'
p account make-public
p verify

p export "$frozen/league.jsonl"
rm -f "$frozen/league.db"
p backup "$frozen/league.db"
while IFS='|' read -r name report _; do
    eval "p $report --format csv" >"$frozen/$name.csv"
done <"$frozen/reports.txt"
