-- Finds the few events that are no ordinary ball or new game, without a walk past all those that are: a league's
-- and a season's set-up, the money, corrections, undos, and games that a substitute took over.

CREATE INDEX events_that_are_landmarks ON events (league, stream, position)
WHERE type <> 'BallRolled' AND (stream <> position OR data LIKE '%substitute%');
