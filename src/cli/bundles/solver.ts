import { addRunCommand } from '../commands/scripting.ts';
import { addSolverCommands } from '../commands/solver.ts';
import { entryOfPart } from '../entry.ts';

// A script belongs here, since it may end with a hint.

export const runCommand = entryOfPart(addSolverCommands, addRunCommand);
