import { Argument } from 'commander';
import type { Action } from '../../engine/actions.ts';
import { GameError, within } from '../../errors.ts';
import { DIRECTION_WORDS, parseAction, parseCellList, VERB_ALIASES } from '../../formats/script.ts';
import { decodeText } from '../../formats/text.ts';
import { describeResult } from '../../render/messages.ts';
import { type Call, defineCommand } from '../command.ts';
import { readInputFile } from '../inputs.ts';
import { joinOperands } from '../option-types.ts';
import { PIPE } from '../options.ts';
import { playAndSave } from '../play.ts';
import { isPiped } from '../saves.ts';

// Each of these is also a script line, and goes through the same parser.

const CELLS_HELP =
  'ROW COL or ROW,COL, counted from 0 (default: the cursor); - reads a cell a line from standard input';

function playAction(call: Call, action: Action): Promise<number> {
  return playAndSave(call, (game) => ({ message: describeResult(game.apply(action)) }));
}

function playWords(call: Call, words: readonly string[]): Promise<number> {
  return playAction(call, parseAction(call.word, joinOperands(call.word, words)));
}

function playCells(
  call: Call,
  cells: readonly string[],
  flags: readonly string[] = [],
): Promise<number> {
  if (cells.length !== 1 || cells[0] !== PIPE) return playWords(call, [...flags, ...cells]);
  if (isPiped(call)) {
    throw new GameError('usage', 'The save and the cells cannot both come from standard input.');
  }
  const action = parseAction(call.word, flags.join(' '));
  const text = decodeText(readInputFile('cells', PIPE, call.io));
  const places = within('The cells on standard input', () => parseCellList(text));
  if (places.length > 0 && 'places' in action) return playAction(call, { ...action, places });
  return playAndSave(call, () => ({ message: 'No cell was given, so no move was made.' }));
}

export const moveCommand = defineCommand({
  name: 'move',
  summary: 'move the cursor',
  details: 'A step off the edge stays at the edge.',
  examples: [
    ['minesweeper move down 3', 'three rows down'],
    ['minesweeper move ddss', 'two right, two down'],
    ['minesweeper move 4 7', 'to row 4, column 7'],
  ],
  declare: (command) =>
    command.addArgument(
      new Argument(
        '[where...]',
        'up, down, left or right with an optional count; a run of w a s d; or ROW COL',
      )
        // The choices are only for completion: any word is passed on.
        .choices(DIRECTION_WORDS)
        .argParser((word: string, words?: string[]) => [...(words ?? []), word]),
    ),
  run: (call, _, where) => playWords(call, where ?? []),
});

export const clearCommand = defineCommand({
  name: 'clear',
  aliases: VERB_ALIASES.clear,
  summary: 'uncover cells: a bomb loses',
  details: 'Several cells are taken in order, all or nothing.',
  examples: [
    ['minesweeper clear', 'at the cursor'],
    ['minesweeper clear 3 4', 'row 3, column 4'],
    ['minesweeper clear 0,0 0,9 9,0', 'three cells'],
  ],
  declare: (command) => command.argument('[cell...]', CELLS_HELP),
  run: (call, _, cells) => playCells(call, cells),
});

export const markCommand = defineCommand({
  name: 'mark',
  aliases: VERB_ALIASES.mark,
  summary: 'mark cells as bombs, or take marks off',
  details: 'There is one mark for each bomb.',
  examples: [
    ['minesweeper mark', 'toggle the mark at the cursor'],
    ['minesweeper mark --set 3,4 3,5', 'make sure that two cells are marked'],
    ['minesweeper unmark 3 4', 'the same as mark --unset'],
  ],
  declare: (command) =>
    command
      .argument('[cell...]', CELLS_HELP)
      .option('--set', 'only put marks on, so that it is safe to repeat')
      .option('--unset', 'only take marks off'),
  run: (call, { set, unset }, cells) =>
    playCells(call, cells, [...(set ? ['--set'] : []), ...(unset ? ['--unset'] : [])]),
});

export const chordCommand = defineCommand({
  name: 'chord',
  summary: 'clear around a number that has all its marks',
  details: 'A wrong mark makes it clear a bomb.',
  examples: [['minesweeper chord 3 4', 'clear the unmarked neighbours of row 3, column 4']],
  declare: (command) => command.argument('[cell...]', CELLS_HELP),
  run: (call, _, cells) => playCells(call, cells),
});

export const finishCommand = defineCommand({
  name: 'finish',
  destroys: true,
  summary: 'end the game: a win if no hidden cell is left',
  details: 'It wins if every bomb is marked and every other cell is clear, and otherwise loses.',
  examples: [
    ['minesweeper finish', 'win or lose'],
    ['minesweeper finish --fail-on-loss', 'fail a CI job on a loss'],
  ],
  declare: (command) => command,
  run: (call) => playWords(call, []),
});

export const undoCommand = defineCommand({
  name: 'undo',
  summary: 'take back moves, a losing one too',
  details: 'The bombs stay where they are.',
  examples: [
    ['minesweeper undo', 'the last move'],
    ['minesweeper undo 3', 'the last three'],
  ],
  declare: (command) => command.argument('[n]', 'how many moves (default: 1)'),
  run: (call, _, count) => playWords(call, count === undefined ? [] : [count]),
});
