import { addNewCommand } from '../commands/game.ts';
import { addExportCommand } from '../commands/scripting.ts';
import { entryWith } from '../entry.ts';

export const runCommand = entryWith(addNewCommand, addExportCommand);
