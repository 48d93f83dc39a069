#!/bin/sh
# Makes format-1/: a made-up league that has every type of event, its export, and its reports.
# Once format 1 is released those files never change, and this only shows where they came from.
#
# usage: make-format-1.sh PINFALL
set -eu
program=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
frozen=$(cd "$(dirname "$0")" && pwd)/format-1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PINFALL_DB=league.db PINFALL_ACTOR=secretary
p() { "$program" "$@"; }
fix() { "$program" "$@" --reason "Made-up reason"; }

p league start "Doubles" "First" --team-size 2 --games 2 --set 'segments.start_weeks=[1, 3]' --set points.bowler_game=1
p league rename "Frozen Doubles (made up)"
p season rename 2025-26
p season describe --centre "Maple Lanes" --certification 0000 --officers "President: Bo Ito; treasurer: Gus Gone"
p import roster - <<'END'
team,bowler,entering_average,class,member_id
Owls,Zoë Fenn,150,women,000-1
Owls,Bo Ito,180,men,000-2
Larks,Cy Novak,160,men,
Larks,Di Silva,,women,
Wrens,Ed Price,170,men,
Wrens,Gus Gone,140,men,000-6
Swifts,Hal Moreau,155,men,
,Ida Rossi,165,women,
END
p import schedule - <<'END'
week,date,team_a,team_b,lanes
1,2025-09-01,Owls,Larks,1-2
1,2025-09-01,Wrens,Swifts,3-4
2,2025-09-08,Owls,Wrens,1-2
2,2025-09-08,Larks,Swifts,3-4
3,2025-09-15,Larks,Wrens,1-2
3,2025-09-15,Owls,Swifts,3-4
END
p team rename Swifts "Gus Gone's Friends"
p team division Owls East
p team division Owls --remove
p roster lineup Owls "Bo Ito" "Zoë Fenn"
p roster carry "Cy Novak" --pins 960 --games 6 --high-game 201
p week add 4 --date 2025-09-22
p week add 5 --date 2025-09-29
p week drop 5
p week move 4 --date 2025-09-23
p week count 4 averages-only
p week announce 2 "Fees are due."
p import scores - <<'END'
week,team,bowler,game1,game2
1,Owls,Zoë Fenn,X 7/ 9- X -8 8/ F6 X X X81,171
1,Owls,Bo Ito,200,a
1,Larks,Cy Novak,150,170
1,Larks,Di Silva,120,131
1,Wrens,Ed Price,188,i73
1,Wrens,Gus Gone,133,147
1,4,Hal Moreau,160,152
1,4,Vacancy,v,v
2,Owls,Zoë Fenn,162,140
2,Owls,Bo Ito,191,178
2,Wrens,Ed Price,166,
2,Wrens,Gus Gone,129,
2,Larks,Cy Novak,181,159
2,Larks,Di Silva,117,142
END
p match partial "Ed Price" --week 2 --game 2 --cause injured --marks "X 7/ 9-"
p match substitute "Gus Gone" --by "Ida Rossi" --after-frame 4 --score 171 --week 2 --game 2
fix match forfeit 4 --week 2 --games 1,2
fix match ruling Larks --week 1 --won 1
fix match postpone Larks --week 3 --until 2025-09-20
fix team withdraw 4 --from-week 3
fix override average "Di Silva" 130 --week 2
fix override average "Ed Price" 175 --from-week 3
fix override handicap "Bo Ito" 0 --week 2
fix rules set handicap.percent=100 --from-week 3
fix correct ball "Zoë Fenn" 8 --week 1 --game 1 --frame 3 --ball 1
fix correct game "Bo Ito" 210 --week 1 --game 1
fix correct game "Cy Novak" "9- 9- 9- 9- 9- X X 72 8/ 9/X" --week 1 --game 1
fix correct lineup Larks "Di Silva" "Cy Novak" --week 2
p record "Zoë Fenn" 99 --week 3
fix void "Zoë Fenn" --week 3 --game 1
p roll "Bo Ito" X 7 --week 3 --game 1
p undo
p people add "Zoe Fen"
fix people merge "Zoe Fen" --into "Zoë Fenn"
p people edit "Bo Ito" --contact bo@example.org
p season close --unfinished
fix season reopen
p season close --unfinished
p erase "Gus Gone" --confirm --reason "On request"
p season next 2026-27 --minimum-games 2
p team carry Owls --week 3 --won 4.5 --lost 3.5 --scratch-pins 640
fix season carry-winner Owls --segment 1
p record "Zoë Fenn" 175 168 --week 4
p roll "Bo Ito" X 7 / F --week 4 --game 1
p import history - --season 2019-20 <<'END'
bowler,pins,games
Zoë Fenn,13140,90
END
p verify

p export "$frozen/league.jsonl"
rm -f "$frozen/league.db"
p backup "$frozen/league.db"
while IFS='|' read -r name report _; do
    eval "p $report --format csv" >"$frozen/$name.csv"
done <"$frozen/reports.txt"
