import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { GameError, within } from '../../errors.ts';
import { quoted } from '../../words.ts';
import { parseJson } from '../json-fields.ts';
import { checkLine, type Line, nonEmptyLines } from '../text.ts';

/** A line of a pasted grid, taken apart but not yet understood. */
export interface PastedLine {
  /** What messages call it. */
  readonly name: string;
  readonly number: number;
  /** Without its comment or frame, and in lower case. */
  readonly text: string;
  /** Likewise, and without spaces, separators or quotes. */
  readonly cells: string;
  readonly isFramed: boolean;
  /** Why it can be no row, though it may be a title. */
  readonly fault?: string;
}

/** Enough for any board, and to count the boards in a file of several. */
export const MAX_LINES = 10 * MAX_GRID_SIZE;
/** A longer line can only be a row, and too long a one. */
const MAX_TITLE_LENGTH = 2 * MAX_GRID_SIZE;
const TOO_LARGE = `A board has at most ${MAX_GRID_SIZE} rows and columns.`;
/** The top or bottom of a frame, or of a block of code in Markdown. */
const FRAME_EDGE = /^\s*(\+[-+]*\+|```\w*)\s*$/;

/** How many empty fields a line of separated cells begins with. */
function indentOf(text: string): number {
  return /^[\s",;]*/.exec(text)?.[0].replace(/[^,;]/g, '').length ?? 0;
}

function faultOf(text: string, indent: number): string | undefined {
  if (indentOf(text) < indent)
    return 'It begins in another column than the last row. Give each cell a symbol.';
  const fields = text
    .replace(/[\s"]+/g, '')
    .split(/[,;]/)
    .slice(indent);
  while (fields.at(-1) === '') fields.pop();
  if (fields.includes(''))
    return `The cell in column ${fields.indexOf('')} is empty. Give each cell a symbol.`;
  const long = fields.length > 1 && fields.find((field) => [...field].length > 1);
  return long ? `A cell is one symbol, not ${quoted(long)}.` : undefined;
}

/** A JSON list of rows, each a string or a list of cells, as lines. */
function linesOfJson(text: string): Line[] {
  const separator = /[,[{]/g;
  for (let count = 0; separator.test(text); count++) {
    if (count > (MAX_GRID_SIZE + 2) * MAX_GRID_SIZE) {
      throw new GameError('usage', TOO_LARGE);
    }
  }
  return (parseJson(text) as unknown[]).slice(0, MAX_LINES).map((row, at) => {
    if (typeof row === 'string') return { number: at + 1, text: row.replaceAll(' ', '0') };
    const isRow =
      Array.isArray(row) &&
      row.every((cell) => typeof cell === 'string' || typeof cell === 'number');
    if (isRow)
      return { number: at + 1, text: row.map((cell) => String(cell).trim() || '0').join(',') };
    throw new GameError('usage', `Row ${at}: Expected a list of cells, such as [0, 0, 1].`);
  });
}

/** The lines of a pasted grid. Those of white space stay, since spaces may be cells. */
export function pastedLines(text: string, uncomment: (line: string) => string): PastedLine[] {
  const list = /^\s*(?:```\w*\s+)?(?=\[\s*["[])/.exec(text);
  const isJson = list !== null;
  const lines: PastedLine[] = [];
  for (const line of isJson
    ? linesOfJson(text.slice(list[0].length).trimEnd().replace(/```$/, ''))
    : nonEmptyLines(text)) {
    const content = uncomment(line.text);
    const hasText = content.trim() !== '';
    if (content === '' || (!hasText && lines.length > MAX_LINES / 2) || FRAME_EDGE.test(content))
      continue;
    const { number } = line;
    const name = isJson ? `Row ${number - 1}` : `Line ${number}`;
    if (hasText) within(name, () => checkLine({ number, text: content.trim() }));
    const framed = /^\|(.*)\|$/.exec(content.trim())?.[1];
    const inner = (framed ?? content).toLowerCase();
    const cells = inner.replace(/[\s",;]+/g, '');
    if (cells.length > MAX_TITLE_LENGTH) throw new GameError('usage', `${name}: ${TOO_LARGE}`);
    if (
      lines.push({ name, number, text: inner, cells, isFramed: framed !== undefined }) === MAX_LINES
    )
      break;
  }
  // A spreadsheet may leave its first columns empty.
  const indent = indentOf(
    lines.findLast(({ text, cells }) => cells !== '' && /[,;]/.test(text))?.text ?? '',
  );
  return lines.map((line) =>
    /[,;]/.test(line.text) ? { ...line, fault: faultOf(line.text, indent) } : line,
  );
}
