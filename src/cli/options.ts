import { type Command, type CommandUnknownOpts, Option, type OptionValues } from 'commander';
import { GameError } from '../errors.ts';
import { parseChoice, parseWhole } from '../formats/values.ts';
import type { Format } from '../render/render.ts';
import { FORMATS } from '../render/render.ts';
import { DEFAULT_WAIT_SECONDS } from '../store/save-file.ts';
import { listed } from '../words.ts';
import type { ColourChoice } from './colour.ts';
import { COLOUR_CHOICES } from './colour.ts';
import type { Environment } from './io.ts';

// The kinds of option, whose parsers throw our own errors, and the options that all commands share.

const DEFAULT_SAVE = 'saves/game.json';
const MAX_LINK_LENGTH = 2000;

/** An option whose value is parsed to a `Value`. */
export type ParsedOption<Usage extends string, Value> = Option<Usage, undefined, undefined, Value>;

/** The shared options as they were typed. */
export type GivenOptions = {
  save?: string;
  format?: Format;
  json?: true;
  link?: string;
  menu?: boolean;
  quiet?: true;
  /** False for `--no-color`. */
  color?: ColourChoice | false;
  failOnLoss?: true;
  expectTurn?: number;
  wait?: number;
};

/** The shared options, with the defaults and the environment applied. */
export interface SharedOptions extends GivenOptions {
  readonly format: Format;
  readonly savePath: string;
  readonly colour: ColourChoice;
  /** The key of a sealed save, or else empty. */
  readonly key: string;
}

export type Program = Command<[], GivenOptions>;
/** A command that has been named, and has no operands or options yet. */
export type BareCommand<Shared extends OptionValues> = Command<[], Record<never, never>, Shared>;

export function wholeOption<Usage extends string>(
  usage: Usage,
  help: string,
  least: number,
  most?: number,
): ParsedOption<Usage, number> {
  const option = new Option(usage, help);
  return option.argParser((text: string) => parseWhole(option.long ?? usage, text, least, most));
}

/** An option that takes one of some words, in any letter case. */
export function choiceOption<Usage extends string, Choice extends string>(
  usage: Usage,
  help: string,
  choices: readonly Choice[],
): ParsedOption<Usage, Choice> {
  const option = new Option(usage, help).choices(choices);
  return option.argParser((text: string) => parseChoice(option.long ?? usage, text, choices));
}

/** Parses `5`, `0.5` or `.5`. */
export function parseSeconds(flag: string, text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text.trim())) return Number(text);
  throw new GameError('usage', `${flag} takes a number of seconds, such as 5 or 0.5.`);
}

/** Checks a template such as `https://example.com/?cell={row},{col}`. */
function parseLink(text: string): string {
  const template = text.trim();
  if (template.length > MAX_LINK_LENGTH)
    throw new GameError('usage', `--link takes at most ${MAX_LINK_LENGTH} characters.`);
  if (/^(javascript|vbscript|data):/i.test(template))
    throw new GameError(
      'usage',
      '--link takes an address, such as https://example.com/?cell={row},{col}.',
    );
  return template;
}

export function addSharedOptions(command: CommandUnknownOpts): void {
  command
    .optionsGroup('Options of every command:')
    .option(
      '-s, --save <path>',
      `the save, or - to pipe it (default: $MINESWEEPER_SAVE, else ${DEFAULT_SAVE})`,
    )
    .addOption(choiceOption('-f, --format <name>', `${listed(FORMATS)} (default: text)`, FORMATS))
    .option('--json', 'the same as --format json')
    .option(
      '--link <template>',
      'in markdown, link each hidden cell, filling {row}, {col} and {turn}',
      parseLink,
    )
    .option('--no-menu', 'leave out the help menu')
    .option('-q, --quiet', 'print nothing')
    .addOption(choiceOption('--color <when>', 'auto (default), always or never', COLOUR_CHOICES))
    .option('--no-color', 'the same as --color never')
    .option('--fail-on-loss', 'exit with 4 when the game stands lost')
    .addOption(wholeOption('--expect-turn <n>', 'refuse unless the game is at this turn', 0))
    .option(
      '--wait <seconds>',
      `how long to wait for a busy save (default: ${DEFAULT_WAIT_SECONDS})`,
      (text) => parseSeconds('--wait', text),
    )
    .helpOption('-h, --help', 'show this help');
}

export function resolveOptions(given: GivenOptions, env: Environment): SharedOptions {
  const { save, json, color, link } = given;
  const format = given.format ?? (json ? 'json' : 'text');
  if (json && format !== 'json')
    throw new GameError(
      'usage',
      `--json and --format ${format} ask for different things. Give one.`,
    );
  if (link !== undefined && format !== 'markdown')
    throw new GameError('usage', '--link is for Markdown. Add --format markdown.');
  const colour = color === false ? 'never' : (color ?? 'auto');
  const savePath = save ?? (env.MINESWEEPER_SAVE || DEFAULT_SAVE);
  return { ...given, format, savePath, colour, key: env.MINESWEEPER_KEY ?? '' };
}

export function turnOption(): ParsedOption<'--turn <n>', number> {
  return wholeOption('--turn <n>', 'the board as it was after this many moves', 0);
}
