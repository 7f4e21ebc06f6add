import { cellAt } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import { shellWord } from '../escape.ts';
import { boardDrawing, heatDrawing } from './faces.ts';
import { type Block, frameGrid } from './frame.ts';
import { helpMenu } from './menu.ts';
import { hintArguments, type Report } from './report.ts';
import type { Theme } from './theme.ts';

export interface TextOptions {
  readonly theme: Theme;
  readonly width: number;
  /** The lines of a terminal. A pipe has none, and keeps each row of the grid on one line. */
  readonly height?: number;
  readonly menu?: boolean;
  /** The path that a pasted command has to name. */
  readonly savePath?: string;
}

const GUTTER = 3;
/** The menu begins beside the top of the frame. */
const MENU_DROP = 1;

function wrap(sentences: string, width: number): string[] {
  const lines = [''];
  for (const word of sentences.split(' ')) {
    const line = lines[lines.length - 1];
    if (line !== '' && line.length + 1 + word.length > width) lines.push(word);
    else lines[lines.length - 1] = line === '' ? word : `${line} ${word}`;
  }
  return lines;
}

function sideBySide(left: Block, right: Block): string[] {
  const height = Math.max(left.lines.length, MENU_DROP + right.lines.length);
  return Array.from({ length: height }, (_, at) => {
    const { text, width } = left.lines[at] ?? { text: '', width: 0 };
    const beside = right.lines[at - MENU_DROP];
    return beside ? text + ' '.repeat(left.width - width + GUTTER) + beside.text : text;
  });
}

function ending(view: View, theme: Theme): string[] {
  if (view.status === 'playing') return [];
  const seed = view.seed === undefined ? [] : [theme.faint(`Seed: ${shellWord(view.seed)}`)];
  return [
    view.status === 'won' ? theme.good('*** YOU WON ***') : theme.bad('*** YOU LOST ***'),
    ...seed,
  ];
}

/** The view for people. Colour adds nothing that the characters don't say. */
export function renderText(report: Report, options: TextOptions): string {
  const { view, message, step, hint, odds } = report;
  const { theme, width, savePath } = options;
  const saveOption = savePath === undefined ? '' : ` -s ${shellWord(savePath)}`;
  const command = (words: string) => `minesweeper ${words}${words === '--help' ? '' : saveOption}`;
  const hinted = hint && hint.action !== 'finish' ? cellAt(view, hint) : undefined;
  const { faceAt, legend } = odds
    ? heatDrawing(view, theme, odds)
    : boardDrawing(view, theme, hinted);
  const grid = frameGrid(view, faceAt, theme, options.height ? width : Number.POSITIVE_INFINITY);
  const menu = options.menu ? helpMenu(view, command, theme) : undefined;
  const isBeside = menu !== undefined && grid.width + GUTTER + menu.width <= width;
  const texts = ({ lines }: Block) => lines.map(({ text }) => text);
  return [
    step === undefined ? [] : [theme.strong(`> ${step}`)],
    isBeside ? sideBySide(grid, menu) : texts(grid),
    legend.length > 0 ? [legend.join('  ')] : [],
    menu && !isBeside ? ['', ...texts(menu)] : [],
    ['', `Bombs remaining: ${view.remainingBombs}`],
    wrap(`Turn ${view.turn}. ${message}`, width),
    hint ? [`  ${theme.strong(command(hintArguments(hint)))}`] : [],
    ending(view, theme),
    [''],
  ]
    .flat()
    .join('\n');
}
