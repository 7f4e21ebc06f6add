import { Option } from 'commander';
import { GameError } from '../errors.ts';
import { FORMATS, type Format } from '../render/report.ts';
import { DEFAULT_WAIT_SECONDS } from '../store/save-file.ts';
import { listed } from '../words.ts';
import { COLOUR_CHOICES, type ColourChoice } from './colour.ts';
import type { Io } from './io.ts';
import {
  choiceOption,
  parsedOption,
  secondsOption,
  someText,
  textOption,
  wholeOption,
} from './option-types.ts';

const DEFAULT_SAVE = 'saves/game.json';
const MAX_LINK_LENGTH = 2000;
/** The path that stands for standard input and output. */
export const PIPE = '-';

function linkTemplate(flag: string, text: string): string {
  const template = someText(flag, text.trim());
  if (template.length > MAX_LINK_LENGTH) {
    throw new GameError('usage', `${flag} takes at most ${MAX_LINK_LENGTH} characters.`);
  }
  if (/^(javascript|vbscript|data):/i.test(template)) {
    throw new GameError(
      'usage',
      `${flag} takes an address, such as https://example.com/?cell={row},{col}.`,
    );
  }
  return template;
}

/** The options that every command takes, by the name of their value. Each is made only if needed. */
const SHARED_OPTIONS = {
  save: () =>
    textOption(
      '-s, --save <path>',
      `the save, or - to pipe it (default: $MINESWEEPER_SAVE, else ${DEFAULT_SAVE})`,
    ),
  format: () => choiceOption('-f, --format <name>', `${listed(FORMATS)} (default: text)`, FORMATS),
  json: () => new Option('--json', 'the same as --format json'),
  link: () =>
    parsedOption(
      '--link <template>',
      'in markdown, link each hidden cell, filling {row}, {col} and {turn}',
      linkTemplate,
    ),
  menu: () => new Option('--no-menu', 'leave out the help menu'),
  quiet: () => new Option('-q, --quiet', 'print nothing'),
  color: () => choiceOption('--color <when>', 'auto (default), always or never', COLOUR_CHOICES),
  noColor: () => new Option('--no-color', 'the same as --color never'),
  failOnLoss: () => new Option('--fail-on-loss', 'exit with 4 when the game stands lost'),
  expectTurn: () => wholeOption('--expect-turn <n>', 'refuse unless the game is at this turn', 0),
  wait: () =>
    secondsOption(
      '--wait <seconds>',
      `how long to wait for a busy save (default: ${DEFAULT_WAIT_SECONDS})`,
    ),
};

/** In the order of the help. */
export function* sharedOptions(): Generator<Option> {
  for (const make of Object.values(SHARED_OPTIONS)) yield make();
}

type ValueOf<Made> =
  Made extends Option<string, undefined, undefined, infer Parsed, false, unknown>
    ? [Parsed] extends [undefined]
      ? boolean
      : Parsed
    : never;
type Values = {
  readonly [Name in keyof typeof SHARED_OPTIONS]?: ValueOf<
    ReturnType<(typeof SHARED_OPTIONS)[Name]>
  >;
};

/** The shared options as they were typed. Commander gives `--no-color` as a `color` of false. */
export type GivenOptions = Omit<Values, 'color' | 'noColor'> & {
  readonly color?: Values['color'] | false;
};

/** The shared options, with what follows from them and from the environment. */
export interface SharedOptions extends Omit<GivenOptions, 'format' | 'json' | 'color'> {
  readonly savePath: string;
  readonly menu: boolean;
  readonly format: Format;
  readonly colour: ColourChoice;
  /** The key of a sealed save, or nothing. */
  readonly key: string;
}

export function sharedOptionsOf(given: GivenOptions, env: Io['env']): SharedOptions {
  const { save, json, color, link, menu = true, quiet, failOnLoss, expectTurn, wait } = given;
  const format = given.format ?? (json ? 'json' : 'text');
  if (json && format !== 'json') {
    throw new GameError(
      'usage',
      `--json and --format ${format} ask for different things. Give one.`,
    );
  }
  if (link !== undefined && format !== 'markdown') {
    throw new GameError('usage', '--link is for Markdown. Add --format markdown.');
  }
  return {
    save,
    link,
    menu,
    quiet,
    failOnLoss,
    expectTurn,
    wait,
    format,
    savePath: save ?? (env.MINESWEEPER_SAVE || DEFAULT_SAVE),
    colour: color === false ? 'never' : (color ?? 'auto'),
    key: env.MINESWEEPER_KEY ?? '',
  };
}
