import { Option } from 'commander';
import { GameError } from '../errors.ts';
import { parseChoice, parseWhole } from '../formats/values.ts';

// Commander's options, with parsers that throw our own errors.

/** An option whose value goes through `parse`, which gets the flag for its messages. */
export function parsedOption<Usage extends string, Value>(
  usage: Usage,
  help: string,
  parse: (flag: string, text: string) => Value,
) {
  const option = new Option(usage, help);
  return option.argParser((text: string) => parse(option.long ?? usage, text));
}

/** A whole number within limits. */
export function wholeOption<Usage extends string>(
  usage: Usage,
  help: string,
  lowerLimit: number,
  upperLimit?: number,
) {
  return parsedOption(usage, help, (flag, text) => parseWhole(flag, text, lowerLimit, upperLimit));
}

/** One of some words, in any letter case. */
export function choiceOption<Usage extends string, Choice extends string>(
  usage: Usage,
  help: string,
  choices: readonly Choice[],
) {
  const option = new Option(usage, help).choices(choices);
  return option.argParser((text: string) => parseChoice(option.long ?? usage, text, choices));
}

/** Refuses an empty value, which is mostly an unset shell variable. */
export function someText(flag: string, text: string): string {
  if (text === '') throw new GameError('usage', `${flag} needs a value, and got an empty one.`);
  return text;
}

/** Operands as one text. With unset variables, `clear "$row" "$col"` must not act at the cursor. */
export function joinOperands(command: string, operands: readonly string[]): string {
  if (operands.every((operand) => operand.trim() !== '')) return operands.join(' ');
  throw new GameError('usage', `${command} got an empty argument. Is a shell variable unset?`);
}

export function textOption<Usage extends string>(usage: Usage, help: string) {
  return parsedOption(usage, help, someText);
}

export function secondsOption<Usage extends string>(usage: Usage, help: string) {
  return parsedOption(usage, help, (flag, text) => {
    if (/^(\d+\.?\d*|\.\d+)$/.test(text.trim())) return Number(text);
    throw new GameError('usage', `${flag} takes a number of seconds, such as 5 or 0.5.`);
  });
}

/** The flag for an option of the library: `--game-id` for `gameId`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
