import { applyAction } from '../../engine/actions.ts';
import { GameError } from '../../errors.ts';
import { parseAction } from '../../formats/action.ts';
import type { CommandSpec, OptionSpec } from '../command.ts';
import { playAndSave } from '../play.ts';

const CELLS: OptionSpec = ['[cell...]', 'ROW COL or ROW,COL, counted from 0 (default: the cursor)'];

/** A command that is also a script line, and goes through the same parser. */
function moveCommand(spec: Omit<CommandSpec, 'run'>): CommandSpec {
  return {
    ...spec,
    run(call) {
      // With unset variables, `clear "$row" "$col"` must not act at the cursor.
      if (call.operands.some((operand) => operand.trim() === '')) {
        throw new GameError(
          'usage',
          `${spec.name} got an empty argument. Is a shell variable unset?`,
        );
      }
      const flags = ['set', 'unset'].filter((flag) => call.raw[flag]).map((flag) => `--${flag}`);
      const action = parseAction(spec.name, [...flags, ...call.operands].join(' '));
      return playAndSave(call, (game) => ({ message: applyAction(game, action) }));
    },
  };
}

export const MOVE_COMMANDS = [
  moveCommand({
    name: 'move',
    operand: [
      '[where...]',
      'up, down, left or right with an optional count; a run of w a s d; or ROW COL',
    ],
    summary: 'move the cursor',
    details: 'A step off the edge stays at the edge.',
    examples: [
      ['minesweeper move down 3', 'three rows down'],
      ['minesweeper move ddss', 'two right, two down'],
      ['minesweeper move 4 7', 'to row 4, column 7'],
    ],
  }),
  moveCommand({
    name: 'clear',
    operand: CELLS,
    summary: 'clear cells',
    details: 'Clearing a bomb loses. Several cells are taken in order, all or nothing.',
    examples: [
      ['minesweeper clear', 'at the cursor'],
      ['minesweeper clear 3 4', 'row 3, column 4'],
      ['minesweeper clear 0,0 0,9 9,0', 'three cells'],
    ],
  }),
  moveCommand({
    name: 'mark',
    operand: CELLS,
    summary: 'mark cells as bombs, or take marks off',
    details: 'There is one mark for each bomb.',
    options: [
      ['--set', 'only put marks on, so that it is safe to repeat'],
      ['--unset', 'only take marks off'],
    ],
    examples: [
      ['minesweeper mark', 'toggle the mark at the cursor'],
      ['minesweeper mark --set 3,4 3,5', 'make sure that two cells are marked'],
    ],
  }),
  moveCommand({
    name: 'chord',
    operand: CELLS,
    summary: 'clear around a number that has all its marks',
    details: 'A wrong mark makes it clear a bomb.',
    examples: [['minesweeper chord 3 4', 'clear the unmarked neighbours of row 3, column 4']],
  }),
  moveCommand({
    name: 'finish',
    summary: 'have the game judged: the only way to win',
    details: 'It wins if every bomb is marked and every other cell is clear, and otherwise loses.',
    examples: [
      ['minesweeper finish', 'win or lose'],
      ['minesweeper finish --fail-on-loss', 'fail a CI job on a loss'],
    ],
  }),
  moveCommand({
    name: 'undo',
    operand: ['[n]', 'how many moves (default: 1)'],
    summary: 'take back moves, a losing one too',
    details: 'The bombs stay where they are.',
    examples: [
      ['minesweeper undo', 'the last move'],
      ['minesweeper undo 3', 'the last three'],
    ],
  }),
];
