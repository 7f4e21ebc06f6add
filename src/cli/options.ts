import type { Command } from 'commander';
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

export const DEFAULT_SAVE = 'saves/game.json';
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

/** Adds the options that every command takes. */
export function withSharedOptions(command: Command) {
  return command
    .optionsGroup('Options of every command:')
    .addOption(
      textOption(
        '-s, --save <path>',
        `the save, or - to pipe it (default: $MINESWEEPER_SAVE, else ${DEFAULT_SAVE})`,
      ),
    )
    .addOption(choiceOption('-f, --format <name>', `${listed(FORMATS)} (default: text)`, FORMATS))
    .option('--json', 'the same as --format json')
    .addOption(
      parsedOption(
        '--link <template>',
        'in markdown, link each hidden cell, filling {row}, {col} and {turn}',
        linkTemplate,
      ),
    )
    .option('--no-menu', 'leave out the help menu')
    .option('-q, --quiet', 'print nothing')
    .addOption(choiceOption('--color <when>', 'auto (default), always or never', COLOUR_CHOICES))
    .option('--no-color', 'the same as --color never')
    .option('--fail-on-loss', 'exit with 4 when the game stands lost')
    .addOption(wholeOption('--expect-turn <n>', 'refuse unless the game is at this turn', 0))
    .addOption(
      secondsOption(
        '--wait <seconds>',
        `how long to wait for a busy save (default: ${DEFAULT_WAIT_SECONDS})`,
      ),
    )
    .helpOption('-h, --help', 'show this help');
}

/** The shared options as they were typed. */
export type GivenOptions = ReturnType<ReturnType<typeof withSharedOptions>['opts']>;

/** The shared options, with what follows from them and from the environment. */
export interface SharedOptions extends Omit<GivenOptions, 'format' | 'json' | 'color'> {
  readonly savePath: string;
  readonly format: Format;
  readonly colour: ColourChoice;
  /** The key of a sealed save, or nothing. */
  readonly key: string;
}

export function sharedOptionsOf(given: GivenOptions, env: Io['env']): SharedOptions {
  const { save, json, color, link, menu, quiet, failOnLoss, expectTurn, wait } = given;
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
