import { createHash } from 'node:crypto';
import { processIo } from '../cli/io.ts';
import { parseNewArguments } from '../cli/new-options.ts';
import { GameError, within } from '../errors.ts';
import type { Game } from '../game/game.ts';
import { type DealOptions, prepareDeal, resumes } from '../game/new-game.ts';
import { type Runner, SetupError } from './runner.ts';
import type { Scores } from './scores.ts';
import { readScores, scoresAfter } from './scores.ts';

// When a run deals a game, and on what terms.

/** The options of the input `new`, and what the other inputs add to them. */
export interface RunOptions extends DealOptions {
  /** Whether strangers play, and the save that they can read would show the bombs. */
  readonly lacksKey: boolean;
}

/** One word of a command line, such as `--seed="a b"`. Quotes group words, and nothing is expanded. */
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
/** `2026-12-30`, which sorts as text. */
const DATE = /\d{4}-\d\d-\d\d/;

export const HOW_TO_SEAL =
  'Make a repository secret MINESWEEPER_KEY from "openssl rand -hex 32", and pass it as the input "key". If you did, check the spelling of its name: an unknown secret is empty.';

function splitWords(line: string): string[] {
  if (line.replace(WORD, '').trim() !== '') throw new GameError('usage', 'A quote is not closed.');
  return (line.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

function readInput(): never {
  throw new GameError('usage', 'There is no standard input here. Name a file.');
}

/** Parses the input `new`. A key turns on sealing, and a readme the auto-finish that clicks need. */
export function readRunOptions({ inputs, isPublic }: Runner): RunOptions {
  const { key, readme } = inputs;
  return within('The input "new"', () => {
    const io = { ...processIo(''), readInput };
    const { start, shared } = parseNewArguments(splitWords(inputs.new), io);
    if (shared.save !== undefined)
      throw new GameError('usage', 'Name the save with the input "save".');
    return {
      ...start,
      key,
      seal: start.seal || key !== '',
      autoFinish: start.autoFinish || readme !== '',
      lacksKey: readme !== '' && isPublic && key === '',
    };
  });
}

/** Returns whether the input `new` always asks for one board, as for a daily game. */
export function isBoardFixed(options: DealOptions): options is DealOptions & { seed: string } {
  return options.resume === true && options.seed !== undefined;
}

/** Returns whether a run continues the saved game. `--resume` works as it does for the command. */
export function keepsGame(saved: Game, options: DealOptions): boolean {
  return options.resume ? resumes(saved, options) : saved.status === 'playing';
}

/** A sealed game hides its seed, so the scores keep only this of it. */
function fingerprint(seed: string): string {
  return createHash('sha256').update(seed).digest('hex').slice(0, 16);
}

/**
 * Returns whether a run asks for a fixed board that a later one has replaced: its seed was dealt before,
 * or has an earlier date than the saved game's.
 */
export function isLate(saved: Game, options: DealOptions): boolean {
  if (!isBoardFixed(options) || resumes(saved, options)) return false;
  if (readScores(saved).seeds?.includes(fingerprint(options.seed))) return true;
  const [asked, current] = [options.seed, saved.secret().origin.seed ?? ''].map(
    (seed) => DATE.exec(seed)?.[0],
  );
  return asked !== undefined && current !== undefined && asked < current;
}

function requireKey({ lacksKey }: RunOptions): void {
  if (lacksKey)
    throw new SetupError(
      `No game was dealt, because every visitor could read its bombs in the save. ${HOW_TO_SEAL}`,
    );
}

export interface ScoredGame {
  readonly game: Game;
  readonly scores: Scores;
}

/** Deals the game that follows `saved`. */
export function dealNext(saved: Game | undefined, options: RunOptions): ScoredGame {
  requireKey(options);
  const scores = scoresAfter(saved);
  if (isBoardFixed(options)) {
    const dealt = [saved?.secret().origin.seed, options.seed].filter((seed) => seed !== undefined);
    const seeds = [...new Set([...(scores.seeds ?? []), ...dealt.map(fingerprint)])];
    return { game: prepareDeal(options)(), scores: { ...scores, seeds } };
  }
  // A sealed board is public once its game ends, so later games add their number to the seed.
  const mayRepeat = options.seal && options.seed !== undefined && scores.game > 1;
  const seed = mayRepeat ? `${options.seed}-${scores.game}` : options.seed;
  return { game: prepareDeal({ ...options, seed })(), scores };
}

/** Prepares a game for a script's `reset`, so that a key seals the game that it deals. */
export function prepareReset(saved: Game, options: RunOptions, isSame: boolean): void {
  requireKey(options);
  if (!options.seal || saved.settings.isSealed) return;
  if (isSame)
    throw new SetupError(
      'With the input "key" every new game is sealed, but the bombs of this board are public. Use reset without --same.',
    );
  saved.seal(options.key ?? '');
}
