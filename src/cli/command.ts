import type { Io } from './io.ts';
import type { SharedOptions } from './options.ts';

/** Commander's flags, such as `-s, --save <path>`, and a line of help. */
export type OptionSpec = readonly [flags: string, help: string];

/** Options as commander gives them: by camel-cased name, and unchecked. */
export type RawOptions = Readonly<Record<string, string | boolean | undefined>>;

/** One call of a command. */
export interface Call {
  readonly operands: readonly string[];
  readonly raw: RawOptions;
  readonly shared: SharedOptions;
  readonly io: Io;
}

export interface CommandSpec {
  readonly name: string;
  /** In commander's notation, with a line of help. */
  readonly operand?: OptionSpec;
  /** One line, for the list of commands. */
  readonly summary: string;
  readonly details: string;
  readonly options?: readonly OptionSpec[];
  /** Shell lines, each with what it does. */
  readonly examples: readonly (readonly [line: string, comment: string])[];
  /** Returns the exit code. */
  run(call: Call): Promise<number>;
}

/** An option's value through `parse`, if the option was given. `flag` is as a user writes it. */
export function optionValue<Value>(
  raw: RawOptions,
  flag: string,
  parse: (flag: string, text: string) => Value,
): Value | undefined {
  const text = raw[flag.slice(2).replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())];
  return typeof text === 'string' ? parse(flag, text) : undefined;
}
