import type { Command, CommandUnknownOpts } from 'commander';
import type { Io } from './io.ts';
import type { SharedOptions } from './options.ts';

export const SHELLS = ['bash', 'zsh', 'fish'] as const;
export type Shell = (typeof SHELLS)[number];

/** One call of a command. */
export interface Call {
  /** The name or alias that it was called by. */
  readonly word: string;
  readonly shared: SharedOptions;
  readonly io: Io;
  /** Handed in, since the list of commands can't be imported by one of them. */
  completionScript(shell: Shell): string;
}

/** Shell lines, each with what it does. */
export type Examples = readonly (readonly [line: string, comment: string])[];

interface About {
  readonly name: string;
  readonly aliases?: readonly string[];
  /** It can end or replace a game, so it is suggested only for a near miss of its name. */
  readonly destroys?: boolean;
  /** One line, for the list of commands. */
  readonly summary: string;
  readonly details: string;
  readonly examples: Examples;
}

/** A command, whatever its options. */
export interface CommandSpec extends About {
  /** Adds its own arguments and options. */
  declare(command: Command): CommandUnknownOpts;
  /** Takes the command that `declare` set up, once that has parsed. Returns the exit code. */
  run(call: Call, parsed: CommandUnknownOpts): Promise<number>;
}

/** Ties a command's `run` to the types of what it declares. */
export function defineCommand<Declared extends CommandUnknownOpts>(
  spec: About & {
    declare(command: Command): Declared;
    run(
      call: Call,
      options: ReturnType<Declared['opts']>,
      operand: Declared['processedArgs'][0],
    ): Promise<number>;
  },
): CommandSpec {
  return {
    ...spec,
    run: (call, parsed) =>
      spec.run(call, parsed.opts() as ReturnType<Declared['opts']>, parsed.processedArgs[0]),
  };
}
