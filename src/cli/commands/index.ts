import type { CommandSpec } from '../command.ts';
import { exportCommand } from './export.ts';
import { showCommand, statusCommand } from './look.ts';
import { MOVE_COMMANDS } from './moves.ts';
import { runCommand } from './run.ts';
import { simulateCommand } from './simulate.ts';
import { autoCommand, hintCommand, oddsCommand } from './solve.ts';
import { newCommand, resetCommand } from './start.ts';

/** In the order of the help. */
export const COMMANDS: readonly CommandSpec[] = [
  newCommand,
  ...MOVE_COMMANDS,
  resetCommand,
  showCommand,
  statusCommand,
  runCommand,
  exportCommand,
  hintCommand,
  oddsCommand,
  autoCommand,
  simulateCommand,
];
