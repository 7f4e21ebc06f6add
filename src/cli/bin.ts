import { processIo } from './io.ts';
import { main } from './main.ts';

// All output is written by now, and this is quicker than letting Node wind down.
main(process.argv.slice(2), processIo(__dirname)).then(process.exit);
