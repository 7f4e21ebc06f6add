import { EXPLODED, HINTED, RIGHT_MARK, WRONG_MARK } from '../../symbols.ts';
import { type Drawn, GROUP_LETTERS } from '../../wording/cell-names.ts';
import { placeName } from '../../words.ts';
import {
  clueCells,
  displayGrid,
  drawGroups,
  HEAT_LIMITS,
  heatStep,
  type LettersBeyond,
  shownChance,
  stepsOnBoard,
  symbolsToExplain,
  wholePercent,
} from '../display.ts';
import type { Report } from '../report.ts';
import { oddsIn } from '../report.ts';
import { joined, type Span, span } from './spans.ts';
import { type Paint, plain, type Theme } from './theme.ts';

/** A cell's text and its style. */
export interface Glyph {
  readonly text: string;
  readonly paint: Paint;
}

/** The glyph of each symbol. */
type Glyphs = Record<string, Glyph>;

/** What stands before and after a circled number. */
export const PARENTHESES = '()';
/** The same where parentheses would be ambiguous. */
export const ARROW = '> ';

const CIRCLE_LEGENDS = {
  hint: { parentheses: 'its proof', arrow: 'is left of each number of its proof' },
  nudge: { parentheses: 'look here', arrow: 'is left of each circled number' },
};

/** The glyphs of one grid, with their legend. */
export interface Drawing {
  /** All glyphs have the same width. */
  glyphAt(row: number, col: number): Glyph;
  /** Returns the letter of a cell beyond an open side, if it is in a group. */
  letterBeyond(row: number, col: number): Glyph | undefined;
  /** The cells to circle. */
  readonly clues: ReadonlySet<number>;
  /** `PARENTHESES` or `ARROW`. */
  readonly circle: string;
  /** The groups that are drawn in full. */
  readonly groups: Drawn;
  /** An entry for each symbol that needs one. */
  readonly legend: Span[];
}

/** From this many columns on, ticks, shading and labels on both sides guide the eye. */
export const GUIDED_COLS = 16;
/** How far apart those guides are. */
export const GUIDE_STEP = 5;

/** Draws a side beyond which the board may go on. */
export const OPEN_SIDE = '~';

/** The most columns for which a heat map with percentages fits a width of 80. */
const MAX_PERCENT_COLS = 18;
const HEAT_SYMBOLS = '.-~=+*@x';

function explained({ text, paint }: Glyph, meaning: string): Span {
  return joined([span(text, paint), span(meaning)], ' ');
}

function glyphsOf(theme: Theme): Glyphs {
  const glyphs: Glyphs = {
    ' ': { text: ' ', paint: plain },
    o: { text: 'o', paint: theme.faint },
    M: { text: 'M', paint: theme.mark },
    x: { text: 'x', paint: theme.strong },
    [HINTED]: { text: '?', paint: theme.pointer },
    [EXPLODED]: { text: 'X', paint: theme.bad },
    [RIGHT_MARK]: { text: 'M', paint: theme.good },
    [WRONG_MARK]: { text: '!', paint: theme.mark },
  };
  for (const [at, paint] of theme.digits.entries())
    glyphs[at + 1] = { text: String(at + 1), paint };
  return glyphs;
}

/** Adds a glyph for each letter that is drawn on the board, and returns their entry in the legend. */
function addLetters(glyphs: Glyphs, report: Report, symbols: string[], theme: Theme): Span[] {
  const groups = stepsOnBoard(report).flatMap((step) => step.groups);
  const isDrawn = (letter: string) => symbols.some((row) => row.includes(letter));
  const letters = GROUP_LETTERS.slice(0, groups.length).filter(isDrawn);
  if (letters.length === 0) return [];
  for (const text of letters)
    glyphs[text] = { text, paint: theme.groups[GROUP_LETTERS.indexOf(text) % theme.groups.length] };
  const keys = letters.map((letter) => span(letter, glyphs[letter].paint));
  return [joined([...keys, span(keys.length > 1 ? 'its groups' : 'its group')], ' ')];
}

/** On a wide board, hidden cells change their shade in blocks, like the squares of a chessboard. */
function isOnDarkSquare(row: number, col: number): boolean {
  return (Math.floor(row / GUIDE_STEP) + Math.floor(col / GUIDE_STEP)) % 2 === 1;
}

function boardDrawing(report: Report, theme: Theme, circle: string): Drawing {
  const { view } = report;
  const glyphs = glyphsOf(theme);
  const symbols = displayGrid(report);
  const beyond: LettersBeyond = new Map();
  const groups = drawGroups(report, symbols, beyond);
  const clues = clueCells(report);
  const hint = report.kind === 'hint' && report.hint.action !== 'finish' ? report.hint : undefined;

  const legend = symbolsToExplain(symbols).map(([symbol, meaning]) =>
    explained(glyphs[symbol], meaning),
  );
  if (hint && symbols[hint.row][hint.col] === HINTED)
    legend.push(explained(glyphs[HINTED], 'the hint'));
  const legends = CIRCLE_LEGENDS[report.kind === 'nudge' ? 'nudge' : 'hint'];
  const circled = circle === ARROW ? legends.arrow : legends.parentheses;
  if (clues.size > 0)
    legend.push(explained({ text: circle === ARROW ? '>' : '( )', paint: theme.clue }, circled));
  legend.push(...addLetters(glyphs, report, [...symbols, ...beyond.values()], theme));
  if (report.openSides?.length)
    legend.push(explained({ text: OPEN_SIDE.repeat(3), paint: theme.faint }, 'an open side'));

  const shaded = view.cols < GUIDED_COLS ? glyphs.o : { text: 'o', paint: theme.shaded };
  const glyphAt = (row: number, col: number): Glyph => {
    const symbol = symbols[row][col];
    if (symbol === 'o') return isOnDarkSquare(row, col) ? shaded : glyphs.o;
    const isHintedMark = symbol === 'M' && row === hint?.row && col === hint.col;
    if (isHintedMark) return { text: symbol, paint: theme.pointer };
    const isClue = clues.size > 0 && clues.has(row * view.cols + col);
    return isClue ? { text: symbol, paint: theme.clue } : glyphs[symbol];
  };
  const letterBeyond = (row: number, col: number) =>
    beyond.size > 0 ? glyphs[beyond.get(placeName({ row, col })) ?? ''] : undefined;
  return { glyphAt, letterBeyond, clues, circle, groups, legend };
}

function heatLabel(limit: number): string {
  if (limit === 0) return 'safe';
  return limit === 100 ? 'bomb' : `to ${limit}%`;
}

/** Draws a heat map: a percentage for each hidden cell, or a symbol if there is no room. */
function heatDrawing(board: Drawing, report: Report, theme: Theme, hasRoom: boolean): Drawing {
  const steps = theme.heat.map((paint, step) => ({ text: HEAT_SYMBOLS[step], paint }));
  const widened = (glyph: Glyph) => (hasRoom ? { ...glyph, text: ` ${glyph.text} ` } : glyph);
  const byPercent = Array.from({ length: 101 }, (_, percent) => {
    const glyph = steps[heatStep(percent)];
    return hasRoom && percent % 100 !== 0
      ? { ...glyph, text: `${percent}%`.padStart(3) }
      : widened(glyph);
  });
  const legend = HEAT_LIMITS.map((limit, step) => explained(steps[step], heatLabel(limit)));
  return {
    ...board,
    glyphAt(row, col) {
      const chance = shownChance(report, row, col);
      return chance === null ? widened(board.glyphAt(row, col)) : byPercent[wholePercent(chance)];
    },
    legend: [...(hasRoom ? [legend[0], legend[legend.length - 1]] : legend), ...board.legend],
  };
}

/** Returns a board's glyphs. `wideCols` is how many three-character cells fit a line. */
export function drawingOf(
  report: Report,
  theme: Theme,
  wideCols = MAX_PERCENT_COLS,
  circle = PARENTHESES,
): Drawing {
  const board = boardDrawing(report, theme, circle);
  const hasRoom = report.view.cols <= Math.min(wideCols, MAX_PERCENT_COLS);
  return oddsIn(report) ? heatDrawing(board, report, theme, hasRoom) : board;
}
