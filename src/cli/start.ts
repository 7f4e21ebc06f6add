import { join } from 'node:path';
import { processIo } from './io.ts';
import { main } from './main.ts';

main(process.argv.slice(2), processIo(join(__dirname, 'worker.cjs'))).then((exitCode) => {
  process.exitCode = exitCode;
});
