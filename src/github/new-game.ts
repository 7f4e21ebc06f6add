import { processIo } from '../cli/io.ts';
import { NewArguments } from '../cli/program.ts';
import type { View } from '../engine/view.ts';
import { GameError, withContext } from '../errors.ts';
import type { Game } from '../game/game.ts';
import type { DealOptions } from '../game/new-game.ts';
import { prepareDeal, recipeOf, resumes } from '../game/new-game.ts';
import type { Inputs } from './runner.ts';

/** One word of a command line. Quotes group words, and nothing is expanded. */
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;

function wordsOf(line: string): string[] {
  if (line.replace(WORD, '').trim() !== '') throw new GameError('usage', 'A quote is not closed.');
  return (line.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

function readInput(): never {
  throw new GameError('usage', 'There is no standard input here. Name a file.');
}

/**
 * Parses the input `new`. A key turns on sealing, and a readme turns on auto-finish, which clicks
 * need.
 */
export async function newOptionsOf({ new: line, key, readme }: Inputs): Promise<DealOptions> {
  try {
    const io = { ...processIo(''), readInput };
    const { start, shared } = await new NewArguments(
      wordsOf(line || '--preset beginner'),
      io,
    ).parse();
    if (shared.save !== undefined)
      throw new GameError('usage', 'Name the save with the input "save".');
    return {
      ...start,
      key,
      seal: start.seal || key !== '',
      autoFinish: start.autoFinish || readme !== '',
    };
  } catch (error) {
    throw withContext(error, 'The input "new"');
  }
}

/** Returns the view with the longest Markdown for these options, in which every cell is a link. */
export function largestView(options: DealOptions): View {
  const { rows, cols, bombs } = recipeOf(options).settings;
  const playerGrid = Array(rows).fill('o'.repeat(cols));
  return {
    status: 'playing',
    turn: 0,
    rows,
    cols,
    bombs,
    remainingBombs: bombs,
    cursor: { row: 0, col: 0 },
    playerGrid,
  };
}

/** Returns whether a run continues the saved game. `--resume` works as it does for the command. */
export function keepsGame(saved: Game, options: DealOptions): boolean {
  return options.resume ? resumes(saved, options) : saved.status === 'playing';
}

/**
 * Deals game `number`. A sealed board is public once its game ends, so later games add their number
 * to the seed.
 */
export function dealGame(options: DealOptions, number: number): Game {
  const { seed, seal, resume } = options;
  const mayRepeat = seal && seed !== undefined && !resume && number > 1;
  return prepareDeal(mayRepeat ? { ...options, seed: `${seed}-${number}` } : options)();
}
