import * as v from 'valibot';
import type { Status } from '../engine/position.ts';
import { STATUSES } from '../engine/position.ts';
import type { Game } from '../game/game.ts';
import { SetupError } from './runner.ts';

// What the action remembers from game to game. It is a user field of the save, so that it is
// committed together with the game.

const FIELD = 'minesweeper-action';
const RECENT_MOVES = 5;
/** Beyond this, the players who did least are forgotten. */
const MAX_PLAYERS = 500;
/** `ann-2`, or an app's `helper[bot]`. */
const LOGIN = /^[a-z\d][\w-]{0,38}(\[bot\])?$/i;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const login = v.pipe(v.string(), v.regex(LOGIN));
const scoredMove = v.object({
  by: login,
  row: count,
  col: count,
  cells: count,
  result: v.picklist(STATUSES),
});
const playerScore = v.object({
  name: login,
  moves: count,
  cells: count,
  wins: count,
  bombs: count,
});
const schema = v.object({
  game: count,
  // How the games before this one ended. Saves from before these fields lack them.
  won: v.optional(count),
  lost: v.optional(count),
  moves: v.array(scoredMove),
  players: v.array(playerScore),
  // The fingerprints of the seeds that must not be dealt again: fixed boards, and the games that
  // those replaced.
  seeds: v.optional(v.array(v.string())),
});

type StoredScores = v.InferOutput<typeof schema>;

/** How many games were won and lost. */
export interface Endings {
  won: number;
  lost: number;
}

export type Scores = StoredScores & Endings;
export type ScoredMove = v.InferOutput<typeof scoredMove>;
type PlayerScore = v.InferOutput<typeof playerScore>;

/** Returns a name that is safe to print anywhere: a valid login, or else GitHub's own stand-in. */
export function safeLogin(name: string): string {
  return LOGIN.test(name) ? name : 'ghost';
}

export const NO_SCORES: Scores = { game: 0, won: 0, lost: 0, moves: [], players: [] };

function ranked(players: PlayerScore[]): PlayerScore[] {
  return players.toSorted(
    (first, second) => second.cells - first.cells || second.wins - first.wins,
  );
}

/** Counts earlier games from the players' wins and bombs, if the save lacks those counts. */
function migrated(stored: StoredScores): Scores {
  const { game, moves, players, seeds } = stored;
  const earlier = (field: 'wins' | 'bombs', result: Status) => {
    const total = players.reduce((sum, player) => sum + player[field], 0);
    return Math.max(total - Number(moves[0]?.result === result), 0);
  };
  const { won = earlier('wins', 'won'), lost = earlier('bombs', 'lost') } = stored;
  return { game, won, lost, moves, players: ranked(players), seeds };
}

/** Reads the scores from a save. A game that the action did not deal counts as game 1. */
export function readScores(game: Game | undefined): Scores {
  const text = game?.userFields.get(FIELD);
  if (text === undefined) return { ...NO_SCORES, game: game ? 1 : 0 };
  const result = v.safeParse(schema, JSON.parse(text));
  if (result.success) return migrated(result.output);
  throw new SetupError(
    `The field "${FIELD}" of the save is not as the action wrote it. Mend it, or remove it to start the scores afresh.`,
  );
}

export function hasScores(game: Game): boolean {
  return game.userFields.has(FIELD);
}

export function writeScores(game: Game, scores: Scores): void {
  game.userFields.set(FIELD, JSON.stringify(scores, null, 2).replaceAll('\n', '\n  '));
}

/** Counts the games won and lost, including the current one, whose status is given. */
export function countEndings({ won, lost }: Scores, status: Status | undefined): Endings {
  return { won: won + Number(status === 'won'), lost: lost + Number(status === 'lost') };
}

/** Returns the scores for the game that follows `saved`. */
export function scoresAfter(saved: Game | undefined): Scores {
  const scores = readScores(saved);
  return { ...scores, ...countEndings(scores, saved?.status), game: scores.game + 1, moves: [] };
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
    ...scores,
    moves: [move, ...scores.moves].slice(0, RECENT_MOVES),
    players: ranked([...others, player]),
  };
}
