import type { Descriptors, Environment } from './io.ts';
import { processIo } from './io.ts';
import { main } from './main.ts';

/**
 * The entry of the command's bundle, which bin/minesweeper.cjs calls. Returns the exit code. The calls
 * that make the bytecode bring an environment and files of their own.
 */
export function runCommand(
  argv: readonly string[],
  env?: Environment,
  descriptors?: Descriptors,
): Promise<number> {
  return main(argv, processIo(__dirname, env, descriptors));
}
