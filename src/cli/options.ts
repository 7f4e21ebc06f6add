import { GameError } from '../errors.ts';
import { parseChoice, parseWhole } from '../formats/values.ts';
import { FORMATS, type Format } from '../render/report.ts';
import { COLOUR_CHOICES, type ColourChoice } from './colour.ts';
import { type OptionSpec, optionValue, type RawOptions } from './command.ts';
import type { Io } from './io.ts';

const DEFAULT_SAVE = 'saves/game.json';
const DEFAULT_WAIT_SECONDS = 30;
const MAX_LINK_LENGTH = 2000;
/** The path that stands for standard input and output. */
export const PIPE = '-';

export const SHARED_OPTIONS: readonly OptionSpec[] = [
  [
    '-s, --save <path>',
    `the save, or - to pipe it (default: $MINESWEEPER_SAVE, else ${DEFAULT_SAVE})`,
  ],
  ['-f, --format <name>', 'text (default), grid, cells, markdown or json'],
  ['--json', 'the same as --format json'],
  ['--link <template>', 'in markdown, link each hidden cell, filling {row}, {col} and {turn}'],
  ['--no-menu', 'leave out the help menu'],
  ['-q, --quiet', 'print nothing'],
  ['--color <when>', 'auto (default), always or never'],
  ['--no-color', 'the same as --color never'],
  ['--fail-on-loss', 'exit with 4 when the game stands lost'],
  ['--expect-turn <n>', 'refuse unless the game is at this turn'],
  ['--wait <seconds>', `how long to wait for a busy save (default: ${DEFAULT_WAIT_SECONDS})`],
];

export interface SharedOptions {
  readonly savePath: string;
  /** The path came from `--save`, so a later command has to name it too. */
  readonly isSaveNamed: boolean;
  readonly format: Format;
  readonly link?: string;
  readonly menu: boolean;
  readonly quiet: boolean;
  readonly colour: ColourChoice;
  readonly failOnLoss: boolean;
  readonly expectTurn?: number;
  readonly waitSeconds: number;
}

/** A parser for `optionValue` of a whole number within limits. */
export function whole(lowerLimit: number, upperLimit?: number) {
  return (flag: string, text: string) => parseWhole(flag, text, lowerLimit, upperLimit);
}

/** A parser for `optionValue` of one of some words. */
export function choice<Choice extends string>(choices: readonly Choice[]) {
  return (flag: string, text: string) => parseChoice(flag, text, choices);
}

/** A parser for `optionValue` of any text but none, which is mostly an unset shell variable. */
export function someText(flag: string, text: string): string {
  if (text === '') throw new GameError('usage', `${flag} needs a value, and got an empty one.`);
  return text;
}

function seconds(flag: string, text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text.trim())) return Number(text);
  throw new GameError('usage', `${flag} takes a number of seconds, such as 5 or 0.5.`);
}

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

function formatOf(raw: RawOptions): Format {
  const format = optionValue(raw, '--format', choice(FORMATS)) ?? (raw.json ? 'json' : 'text');
  if (raw.json && format !== 'json') {
    throw new GameError(
      'usage',
      `--json and --format ${format} ask for different things. Give one.`,
    );
  }
  if (raw.link !== undefined && format !== 'markdown') {
    throw new GameError('usage', '--link is for Markdown. Add --format markdown.');
  }
  return format;
}

/** The options of every command, checked. */
export function sharedOptionsOf(raw: RawOptions, env: Io['env']): SharedOptions {
  const namedSave = optionValue(raw, '--save', someText);
  return {
    savePath: namedSave ?? (env.MINESWEEPER_SAVE || DEFAULT_SAVE),
    isSaveNamed: namedSave !== undefined,
    format: formatOf(raw),
    link: optionValue(raw, '--link', linkTemplate),
    menu: raw.menu !== false,
    quiet: raw.quiet === true,
    colour:
      raw.color === false
        ? 'never'
        : (optionValue(raw, '--color', choice(COLOUR_CHOICES)) ?? 'auto'),
    failOnLoss: raw.failOnLoss === true,
    expectTurn: optionValue(raw, '--expect-turn', whole(0)),
    waitSeconds: optionValue(raw, '--wait', seconds) ?? DEFAULT_WAIT_SECONDS,
  };
}
