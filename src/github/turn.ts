import { isOnBoard, type Place } from '../engine/grid.ts';
import type { GameError } from '../errors.ts';
import { firstInstruction, isLook, type Look } from '../formats/script.ts';
import { autoplay } from '../game/autoplay.ts';
import type { Game } from '../game/game.ts';
import { playScript } from '../session/changes.ts';
import { describeDeal, describeStatus } from '../wording/moves.ts';
import { counted, placeName } from '../words.ts';
import {
  dealNext,
  isBoardFixed,
  isLate,
  keepsGame,
  prepareReset,
  type RunOptions,
} from './deals.ts';
import type { Click } from './issues.ts';
import { SetupError } from './runner.ts';
import { readScores, type ScoredMove, type Scores, scoresAfter, withMove } from './scores.ts';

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
  /** The run only looks, so not even the readme is drawn again. */
  readonly isReadOnly?: boolean;
  /** The refusal that ended the script on a sealed game, whose earlier moves must land. */
  readonly stop?: GameError;
}

const LATE =
  'This run asks for a seed whose board a later one has replaced, so it changed nothing.';

function nextGame(saved: Game | undefined, options: RunOptions): Turn {
  const { game, scores } = dealNext(saved, options);
  return { game, scores, message: describeDeal(game), subject: 'new game' };
}

/** Returns text that changes with a game. A sealed save would differ at every write, so its view serves. */
function contentOf(game: Game): string {
  return game.settings.isSealed ? JSON.stringify(game) : game.toSave();
}

/** Plays the input `moves`, after dealing a new game if it needs one. */
export function playMoves(saved: Game | undefined, options: RunOptions, moves: string): Turn {
  const kept = saved && {
    game: saved,
    scores: readScores(saved),
    message: describeStatus(saved.view()),
  };
  const first = firstInstruction(moves);
  if (kept && first && isLook(first)) return { ...kept, look: first, isReadOnly: true };
  if (kept && isLate(kept.game, options)) {
    if (first) throw new SetupError(`${LATE} Its moves were meant for that board.`);
    return { ...kept, message: `${LATE} ${kept.message}`, isReadOnly: true };
  }
  if (first?.verb === 'reset' && !first.same && isBoardFixed(options)) {
    // The next run would deal the seed's board again, which would be a second try at it.
    throw new SetupError(
      'The input "new" fixes the board with --resume and --seed, so reset is not allowed.',
    );
  }
  const takesEndedGame =
    (first?.verb === 'reset' || first?.verb === 'undo') && !isBoardFixed(options);
  const turn: Turn =
    kept && (takesEndedGame || keepsGame(kept.game, options)) ? kept : nextGame(saved, options);
  if (!first) return turn;
  // A reset counts as the next game, so that links to the old board do not play on the new one.
  const isNextGame = first.verb === 'reset' && turn === kept;
  const { game } = turn;
  if (isNextGame) prepareReset(game, options, first.same);
  const before = contentOf(game);
  const scores = isNextGame ? scoresAfter(saved) : turn.scores;
  const { message, applied, look, stop } = playScript(game, moves);
  if (applied === 0 && !stop) return { ...turn, look };
  const isChanged = turn !== kept || isNextGame || contentOf(game) !== before;
  return {
    game,
    scores,
    message: turn === kept || first.verb === 'reset' ? message : `${turn.message} ${message}`,
    look,
    stop,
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
  if (game.status === 'playing' && game.view().safeCellsLeft === 0) autoplay(game);
  return result.kind === 'cleared' ? result.cells : 0;
}

/** Returns why a click can't be played, or undefined if it can. */
function explainRefusal(game: Game, scores: Scores, click: Click): string | undefined {
  const { game: number, cell } = click;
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

/** Plays a visitor's click. One that comes too late gets a kind answer, and makes no move. */
export function playClick(
  saved: Game | undefined,
  options: RunOptions,
  click: Click,
  player: string,
): Turn {
  const scores = readScores(saved);
  // A run may be repeated after its move has landed.
  const isThisClick = ({ by, row, col }: ScoredMove) =>
    by === player && row === click.cell?.row && col === click.cell.col;
  if (saved && click.game === scores.game && scores.moves.some(isThisClick))
    return { game: saved, scores, message: 'This move of yours is already on the board.' };
  const excuse = saved && explainRefusal(saved, scores, click);
  if (saved && excuse) return { game: saved, scores, message: `${excuse} No move was made.` };
  if (saved && !click.cell && (keepsGame(saved, options) || isLate(saved, options))) {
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
