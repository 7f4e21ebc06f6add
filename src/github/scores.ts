import * as v from 'valibot';
import type { Game } from '../game/game.ts';
import { SetupError } from './runner.ts';

// What the action remembers from game to game. It is a user field of the save, so that it is
// committed together with the game.

const FIELD = 'minesweeper-action';
const RECENT_MOVES = 5;
/** Beyond this, the players who did least are forgotten. */
const MAX_PLAYERS = 500;
const LOGIN = /^[a-z\d][\w-]{0,38}(\[bot\])?$/i;
/** Replaces a name that is not a valid login. */
export const NOBODY = 'ghost';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const login = v.pipe(v.string(), v.regex(LOGIN));
const schema = v.object({
  game: count,
  moves: v.array(
    v.object({
      by: login,
      row: count,
      col: count,
      cells: count,
      result: v.picklist(['playing', 'won', 'lost']),
    }),
  ),
  players: v.array(
    v.object({ name: login, moves: count, cells: count, wins: count, bombs: count }),
  ),
});

export type Scores = v.InferOutput<typeof schema>;
export type ScoredMove = Scores['moves'][number];

/**
 * Returns the name if it is a valid login, which is safe to print anywhere, and otherwise `NOBODY`.
 */
export function loginOf(name: string): string {
  return LOGIN.test(name) ? name : NOBODY;
}

/** Reads the scores from a save. A game that the action did not deal counts as game 1. */
export function readScores(game: Game | undefined): Scores {
  const text = game?.getUserField(FIELD);
  if (text === undefined) return { game: game ? 1 : 0, moves: [], players: [] };
  const result = v.safeParse(schema, JSON.parse(text));
  if (result.success) return result.output;
  throw new SetupError(
    `The field "${FIELD}" of the save is not as the action wrote it. Mend it, or remove it to start the scores afresh.`,
  );
}

export function hasScores(game: Game): boolean {
  return game.getUserField(FIELD) !== undefined;
}

export function writeScores(game: Game, scores: Scores): void {
  game.setUserField(FIELD, JSON.stringify(scores, null, 2).replaceAll('\n', '\n  '));
}

export function withNextGame(scores: Scores): Scores {
  return { ...scores, game: scores.game + 1, moves: [] };
}

/** Records a move. Moves are kept newest first, and players best first. */
export function withMove(scores: Scores, move: ScoredMove): Scores {
  const old = scores.players.find(({ name }) => name === move.by);
  const player = {
    name: move.by,
    moves: (old?.moves ?? 0) + 1,
    cells: (old?.cells ?? 0) + move.cells,
    wins: (old?.wins ?? 0) + Number(move.result === 'won'),
    bombs: (old?.bombs ?? 0) + Number(move.result === 'lost'),
  };
  const others = scores.players.filter((other) => other !== old).slice(0, MAX_PLAYERS - 1);
  return {
    game: scores.game,
    moves: [move, ...scores.moves].slice(0, RECENT_MOVES),
    players: [...others, player].sort(
      (first, second) => second.wins - first.wins || second.cells - first.cells,
    ),
  };
}
