"""Stores balls with the eventsourcing package, replays them, and prints the seconds that each took.

It has the easier job: it reads no sheet, scores nothing, and writes no views.
"""
import sys
import time

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

BALLS_PER_GAME = 17
GAMES_PER_SEASON = 9900


class Game(Aggregate):
    def __init__(self, pins):
        self.balls = [pins]

    @event("BallRolled")
    def roll(self, pins):
        self.balls.append(pins)


def bowled():
    game = Game(7)
    for ball in range(1, BALLS_PER_GAME):
        game.roll(ball % 10)
    return game


path, games = sys.argv[1], int(sys.argv[2]) // BALLS_PER_GAME
app = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": path})

started, ids = time.perf_counter(), []
for first in range(0, games, GAMES_PER_SEASON):
    season = [bowled() for _ in range(min(GAMES_PER_SEASON, games - first))]
    app.save(*season)
    ids += [game.id for game in season]
stored = time.perf_counter()
balls = sum(len(app.repository.get(game).balls) for game in ids)
assert balls == games * BALLS_PER_GAME
print(stored - started, time.perf_counter() - stored)
