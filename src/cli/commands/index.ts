import type { CommandSpec } from '../command.ts';
import { autoCommand } from './auto.ts';
import { completionCommand } from './completion.ts';
import { exportCommand } from './export.ts';
import {
  chordCommand,
  clearCommand,
  finishCommand,
  markCommand,
  moveCommand,
  undoCommand,
} from './game.ts';
import { showCommand, statusCommand } from './look.ts';
import { reviewCommand } from './review.ts';
import { runCommand } from './scripting.ts';
import { simulateCommand } from './simulate.ts';
import { hintCommand, oddsCommand } from './solver.ts';
import { newCommand, resetCommand } from './start.ts';

/** In the order of the help. The first group is the whole of the simple game. */
export const COMMAND_GROUPS: readonly { title: string; commands: readonly CommandSpec[] }[] = [
  {
    title: 'The game',
    commands: [
      newCommand,
      moveCommand,
      clearCommand,
      markCommand,
      finishCommand,
      resetCommand,
      showCommand,
    ],
  },
  { title: 'More moves', commands: [chordCommand, undoCommand] },
  {
    title: 'The solver',
    commands: [hintCommand, oddsCommand, reviewCommand, autoCommand, simulateCommand],
  },
  { title: 'For scripts', commands: [runCommand, statusCommand, exportCommand, completionCommand] },
];

export const COMMANDS = COMMAND_GROUPS.flatMap(({ commands }) => commands);
