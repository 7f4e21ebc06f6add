import { processIo } from './io.ts';
import { main } from './main.ts';

// All output is synchronous, so we can exit at once, which is quicker than Node's own shutdown.
main(process.argv.slice(2), processIo(__dirname)).then(process.exit);
