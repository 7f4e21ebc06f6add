import { join } from 'node:path';
import { processIo } from '../cli/io.ts';
import { main } from './main.ts';

main(process.argv.slice(2), processIo(join(__dirname, 'worker.cjs'))).then(process.exit);
