import { processIo } from '../cli/io.ts';
import { NewArguments } from '../cli/program.ts';
import { isOnBoard, type Place } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import { safeCellsLeft } from '../engine/view.ts';
import { GameError, withContext } from '../errors.ts';
import { type Look, onlyLookOf, parseScript } from '../formats/script.ts';
import { playScript } from '../game/changes.ts';
import type { Game } from '../game/game.ts';
import type { DealOptions } from '../game/new-game.ts';
import { prepareDeal, recipeOf, resumes } from '../game/new-game.ts';
import { describeDeal, describeStatus } from '../render/messages.ts';
import { counted, placeName } from '../words.ts';
import type { Click } from './issues.ts';
import type { Inputs } from './runner.ts';
import { readScores, type ScoredMove, type Scores, scoresAfter, withMove } from './scores.ts';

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
function keepsGame(saved: Game, options: DealOptions): boolean {
  return options.resume ? resumes(saved, options) : saved.status === 'playing';
}

/**
 * Deals game `number`. A sealed board is public once its game ends, so later games add their number
 * to the seed.
 */
function dealNumbered(options: DealOptions, number: number): Game {
  const { seed, seal, resume } = options;
  const mayRepeat = seal && seed !== undefined && !resume && number > 1;
  return prepareDeal(mayRepeat ? { ...options, seed: `${seed}-${number}` } : options)();
}

// What one run does to the game. After a lost race, it is repeated on the newer save.

export interface Turn {
  readonly game: Game;
  readonly scores: Scores;
  /** What happened. It holds no user's text, so it can be shown to a visitor. */
  readonly message: string;
  /** The subject of its commit. There is none if the game is as it was. */
  readonly subject?: string;
  /** What the script asked to see at its end. */
  readonly look?: Look;
  /** The script only looks, so not even the readme is drawn again. */
  readonly isReadOnly?: boolean;
}

function nextGame(saved: Game | undefined, options: DealOptions): Turn {
  const scores = scoresAfter(saved);
  const game = dealNumbered(options, scores.game);
  return { game, scores, message: describeDeal(game), subject: 'new game' };
}

/** Returns whether the input `new` always asks for one board, as for a daily game. */
export function isBoardFixed({ resume, seed }: DealOptions): boolean {
  return resume === true && seed !== undefined;
}

/** Plays the input `moves`, after dealing a new game if it needs one. */
export function playMoves(saved: Game | undefined, options: DealOptions, moves: string): Turn {
  const kept = saved && {
    game: saved,
    scores: readScores(saved),
    message: describeStatus(saved.view()),
  };
  const onlyLook = onlyLookOf(moves);
  if (kept && onlyLook) return { ...kept, look: onlyLook, isReadOnly: true };
  const [opening] = parseScript(moves);
  const first = opening?.action;
  if (first?.verb === 'reset' && !first.same && isBoardFixed(options)) {
    // The next run would deal the seed's board again, which would be a second try at it.
    throw new GameError(
      'usage',
      'The input "new" fixes the board with --resume and --seed, so reset is not allowed.',
    );
  }
  const takesEndedGame =
    (first?.verb === 'reset' || first?.verb === 'undo') && !isBoardFixed(options);
  const turn: Turn =
    kept && (takesEndedGame || keepsGame(kept.game, options)) ? kept : nextGame(saved, options);
  if (!first) return turn;
  const { game } = turn;
  const before = JSON.stringify(game);
  // A reset counts as the next game, so that links to the old board do not play on the new one.
  const isNextGame = first.verb === 'reset' && turn === kept;
  const scores = isNextGame ? scoresAfter(saved) : turn.scores;
  const { message, applied, look } = playScript(game, moves);
  if (applied === 0) return { ...turn, look };
  const isChanged = turn !== kept || isNextGame || JSON.stringify(game) !== before;
  return {
    game,
    scores,
    message: turn === kept || first.verb === 'reset' ? message : `${turn.message} ${message}`,
    look,
    subject: isChanged ? `turn ${game.turn}` : undefined,
  };
}

/**
 * Clears a cell, and returns how many cells that opened. Clicks can't unmark or `finish`, so this
 * does both where needed.
 */
function clearByClick(game: Game, { row, col }: Place): number {
  game.unmark(row, col);
  const result = game.clear(row, col);
  if (game.status === 'playing' && safeCellsLeft(game.view()) === 0) game.auto();
  return result.kind === 'cleared' ? result.cells : 0;
}

function whyNot(game: Game, scores: Scores, { game: number, cell }: Click): string | undefined {
  const view = game.view();
  const isOn = view.status === 'playing';
  if (!cell && number === scores.game + 1 && !isOn) return undefined;
  if (number < scores.game)
    return `Game ${number} is over, and the board has moved on to game ${scores.game}.`;
  if (number > scores.game)
    return `Game ${number} has not begun: the board is at game ${scores.game}.`;
  if (!isOn) return `Game ${number} was ${view.status} before your click arrived.`;
  if (!cell) return `Game ${number} has just started, so it is ready for you.`;
  if (!isOnBoard(view, cell)) return `This board has no cell ${placeName(cell)}.`;
  return /[oM]/.test(view.playerGrid[cell.row][cell.col])
    ? undefined
    : `${placeName(cell)} is already clear.`;
}

/** Returns whether a click is one of the player's last moves, as when its run is repeated. */
function hasLanded(
  { game, moves }: Scores,
  { game: number, cell }: Click,
  player: string,
): boolean {
  const isThis = ({ by, row, col }: ScoredMove) =>
    by === player && row === cell?.row && col === cell.col;
  return number === game && moves.some(isThis);
}

/** Plays a visitor's click. One that comes too late gets a kind answer, and makes no move. */
export function playClick(
  saved: Game | undefined,
  options: DealOptions,
  click: Click,
  player: string,
): Turn {
  const scores = readScores(saved);
  if (saved && hasLanded(scores, click, player))
    return { game: saved, scores, message: 'This move of yours is already on the board.' };
  const excuse = saved && whyNot(saved, scores, click);
  if (saved && excuse) return { game: saved, scores, message: `${excuse} No move was made.` };
  if (saved && options.resume && !click.cell && keepsGame(saved, options)) {
    return { game: saved, scores, message: 'The next board is not ready yet. Do come back later.' };
  }
  if (!saved || !click.cell) {
    const turn = nextGame(saved, options);
    return {
      ...turn,
      message: `Game ${turn.scores.game} is dealt. Good luck!`,
      subject: `${player} starts game ${turn.scores.game}`,
    };
  }
  const name = placeName(click.cell);
  const cells = clearByClick(saved, click.cell);
  const messages = {
    playing: `${name} was safe, and cleared ${counted(cells, 'cell')}.`,
    won: `${name} was the last safe cell. You won game ${scores.game}!`,
    lost: `Boom! There was a bomb at ${name}. Better luck in the next game.`,
  };
  return {
    game: saved,
    scores: withMove(scores, { by: player, ...click.cell, cells, result: saved.status }),
    message: messages[saved.status],
    subject: `${player} clears ${name} in game ${scores.game}`,
  };
}
