import { processIo } from '../cli/io.ts';
import { main } from './main.ts';

main(process.argv.slice(2), processIo(__dirname)).then(process.exit);
