import { addMoreMoves, addPlayingCommands } from '../commands/game.ts';
import { addStatusCommand } from '../commands/scripting.ts';
import { entryWith } from '../entry.ts';

// What a game calls most often. Nothing here may import the solver's hints or a reader of boards.

export const runCommand = entryWith(addPlayingCommands, addMoreMoves, addStatusCommand);
