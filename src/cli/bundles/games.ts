import { addNewCommand } from '../commands/game.ts';
import { addExportCommand } from '../commands/scripting.ts';
import { entryOfPart } from '../entry.ts';

export const runCommand = entryOfPart(addNewCommand, addExportCommand);
