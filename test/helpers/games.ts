import fc from 'fast-check';
import { createRandom } from '../../src/engine/random.ts';
import { makeBoard } from '../../src/formats/board.ts';
import { parseSaveText } from '../../src/formats/save/save.ts';
import { GameError, makeSave, newGame } from '../../src/index.ts';
import { exportAs } from '../../src/session/exports.ts';
import { runScript } from '../../src/session/script.ts';

/** The key of the sealed games in tests and fixtures. */
export const KEY = 'a key for tests, of 32 characters or more';

/** A game on a board that is spelled out, with `/` between rows. */
export function gameOf(board, firstClear = 'any', more) {
  return newGame({ board: board.replaceAll('/', '\n'), firstClear, ...more });
}

/** The game that a seed gives. `settings` may be the name of a preset. */
export function dealt(settings, seed, more) {
  const size = typeof settings === 'string' ? { preset: settings } : settings;
  return newGame({ ...size, seed: String(seed), ...more });
}

/** Applies scripts one by one, and returns the game. */
export function play(game, ...scripts) {
  for (const script of scripts) runScript(game, script);
  return game;
}

export const movesOf = (game) => JSON.parse(makeSave(game)).moves;

/** A game keeps its state private, so tests of the solver read a copy from its save. */
const contentsOf = (game) => parseSaveText(makeSave(game), KEY);
export const positionIn = (game) => contentsOf(game).state.position;
export const secretIn = (game) => contentsOf(game).secret;

/** The error of ours that a step throws, or nothing. Any other exception fails the test. */
export function refusalOf(step) {
  try {
    step();
  } catch (error) {
    if (error instanceof GameError) return error;
    throw error;
  }
}

/** Applies those of some lines that the rules allow, and returns the game. */
export function playAllowed(game, lines) {
  for (const line of lines) refusalOf(() => play(game, line));
  return game;
}

/** The player's view in the grid format, with `/` between rows. */
export function gridOf(game) {
  return game.view().playerGrid.join('/').replaceAll(' ', '0');
}

/** The bombs, spelled out. */
export function bombsOf(game) {
  return exportAs(game, 'board').trim().replaceAll('\n', '/');
}

/** A board that a parser gave, spelled out. */
export function spelled(board) {
  return makeBoard(board).trim().replaceAll('\n', '/');
}

/** Boards of up to `side` rows and columns, spelled out. */
export function boards(side = 7) {
  const length = fc.integer({ min: 1, max: side });
  return fc
    .tuple(length, length, fc.constantFrom(2, 4, 9), fc.nat())
    .map(([rows, cols, cellsPerBomb, seed]) => {
      const random = createRandom('boards', String(seed));
      const row = () =>
        Array.from({ length: cols }, () => (random(cellsPerBomb) ? '.' : 'x')).join('');
      return Array.from({ length: rows }, row).join('/');
    })
    .filter((board) => board.includes('x') && board.includes('.'));
}

/** Kinds of script line, as often as they should come, with the symbols of the cells they name. */
const LINE_KINDS = [
  ...Array(15).fill(['clear', '.']),
  ...Array(12).fill(['mark', 'x']),
  ...Array(3).fill(['mark', '.x']),
  ...Array(9).fill(['chord', '.']),
  ...[
    'move w',
    'move a',
    'move s',
    'move d',
    'mark',
    'clear',
    'undo',
    'undo',
    'undo 2',
    'undo 3; redo',
    'undo 4; redo 2',
    'redo',
    'redo 2',
    'finish',
  ].map((line) => [line]),
];

/** A board with script lines that stay on it. Most clears are safe, so that games get somewhere. */
export function boardsWithMoves(side = 7) {
  const choice = fc.noBias(fc.tuple(fc.constantFrom(...LINE_KINDS), fc.nat()));
  return fc
    .tuple(boards(side), fc.array(choice, { maxLength: 50, size: 'max' }))
    .map(([board, choices]) => {
      const cells = board
        .split('/')
        .flatMap((row, at) => [...row].map((symbol, col) => [`${at} ${col}`, symbol]));
      const lines = choices.map(([[words, symbols], pick]) => {
        if (!symbols) return words;
        const fitting = cells.filter(([, symbol]) => symbols.includes(symbol));
        return `${words} ${fitting[pick % fitting.length][0]}`;
      });
      return [board, lines.flatMap((line) => line.split('; '))];
    });
}
