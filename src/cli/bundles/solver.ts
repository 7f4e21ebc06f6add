import { addRunCommand } from '../commands/scripting.ts';
import { addSolverCommands } from '../commands/solver.ts';
import { entryWith } from '../entry.ts';

// A script belongs here, since it may end with a hint.

export const runCommand = entryWith(addSolverCommands, addRunCommand);
