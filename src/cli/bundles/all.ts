import { type Entry, ioOfBundle } from '../entry.ts';
import { main } from '../main.ts';

export const runCommand: Entry = (argv, ...streams) => main(argv, ioOfBundle(...streams));
