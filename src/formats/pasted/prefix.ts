import { quoted } from '../../words.ts';
import type { Line } from '../text.ts';
import { isOneCell, kindsIn } from './cells.ts';
import type { Dialect } from './dialect.ts';
import { GIVE_ONE_GRID, isSolid, MAX_ROW_LENGTH, refuse } from './lines.ts';
import { isProse } from './prose.ts';
import { chooseSyntax, type Syntax, splitLines } from './separator.ts';

// A quote, a diff, a list, a log or a comment puts a sign before each line. To take that for a column
// of cells would shift the others, and add cells that are not there.

/** `>` or `> > `. One space after it is the quote's own. */
const QUOTE = /^\s*(?:> ?)+/;
/** What other programs put before a line. No line begins so with `.`, `_`, `?` or `!`. */
const SIGN = /[-+*#/;%$<>=~@&^\\\xb7\u2013\u2014\u2022\u2023\u25e6]/.source;
/** What stands between two cells that have a separator. */
const JOINT = / *[,;|\t] *| +/g;
/** `+`, `// ` or `### `. It captures the signs, and any joint after them. */
const PREFIX = new RegExp(`^(\\s*(?:${SIGN}+(?= )|${SIGN}{1,2}))(${JOINT.source}|)`);
/** A diff has `-` before an old line, `+` before a new one, and a space before the others. */
const DIFF_SIGN = /^[-+ ]/;

/** The signs that begin all rows. */
interface Prefix {
  readonly signs: string[];
  /** What stands between them and the rest. */
  readonly joint: string;
  /** The rows without either. */
  readonly rest: Line[];
  /** Only the first row has it, as in one item of a list. */
  readonly isHanging?: boolean;
}

function rowsAmong(lines: Line[], dialect: Dialect): Line[] {
  return lines.filter((line) => isSolid(line, dialect) && !isProse(line.text, dialect));
}

/** Drops the `>` of a quote, if every row has it. */
export function withoutQuote(lines: Line[], dialect: Dialect): Line[] {
  const isQuoted = ({ text }: Line) => QUOTE.test(text);
  if (dialect.named.includes('>') || !lines.some(isQuoted)) return lines;
  const bare = lines.map((line) => ({ ...line, text: line.text.replace(QUOTE, '') }));
  const rows = rowsAmong(bare, dialect);
  // A `>` that stands inside a row too may be a cell.
  if (rows.some(({ text }) => text.includes('>'))) return lines;
  const depthOf = ({ number }: Line) => lines[number - 1].text.split('>').length;
  const other = rows.find((row) => depthOf(row) !== depthOf(rows[0]));
  const isAsLong = other?.text.length === rows[0]?.text.length;
  if (other && isAsLong) refuse(other, `It is quoted unlike the rows above. ${GIVE_ONE_GRID}`);
  return other ? lines : bare;
}

function commonStart(texts: string[]): string {
  const [first] = texts;
  let length = 0;
  while (length < first.length && texts.every((text) => text[length] === first[length])) length++;
  return first.slice(0, length);
}

/** Returns the match of `PREFIX` on a first row such as `* 1o`, if the others are indented as far. */
function hangingPrefix([first, ...others]: string[]): RegExpExecArray | undefined {
  const match = PREFIX.exec(first);
  const indent = ' '.repeat(match?.[0].length ?? 0);
  return match?.[2] && others.every((text) => text.startsWith(indent)) ? match : undefined;
}

function findPrefix(rows: Line[]): Prefix | undefined {
  const from = (start: number) =>
    rows.map(({ number, text }) => ({ number, text: text.slice(start).trimEnd() }));
  const texts = rows.map(({ text }) => text);
  const common = PREFIX.exec(commonStart(texts));
  const [start, signs, joint] = common ?? hangingPrefix(texts) ?? [];
  if (start) return { signs: [signs.trim()], joint, rest: from(start.length), isHanging: !common };
  if (!texts.every((text) => DIFF_SIGN.test(text))) return undefined;
  const diffSigns = [...new Set(texts.map((text) => text[0]))].filter((sign) => sign !== ' ');
  return diffSigns.length > 0 ? { signs: diffSigns, joint: '', rest: from(1) } : undefined;
}

/** Returns whether a prefix stands as far from the first cell as cells do from each other. */
function isSpacedLikeCells({ joint, rest }: Prefix, { separator }: Syntax): boolean {
  if (separator === '') return joint === '';
  return rest.some(({ text }) => text.trim().match(JOINT)?.includes(joint));
}

/** Returns whether the prefix is only the start of a cell such as `-1`, with which every row begins. */
function isStartOfCell(rows: Line[], dialect: Dialect): boolean {
  const [word, ...others] = rows.map(({ text }) => text.trim().split(JOINT, 1)[0]);
  return word.length > 1 && isOneCell(word, dialect) && others.every((other) => other === word);
}

/**
 * Throws if what begins every row may be a prefix: the rest is a grid by itself, and the sign stands
 * nowhere in it or is spaced unlike its cells.
 *
 *     -Mo      is refused        #10     is read, since the rest has no hidden cell
 *     -2o                        #10
 */
export function checkPrefix(lines: Line[], dialect: Dialect): void {
  const rows = rowsAmong(lines, dialect);
  const isInLimits = rows.length > 0 && rows.every(({ text }) => text.length <= MAX_ROW_LENGTH);
  const prefix = isInLimits && findPrefix(rows);
  if (!prefix) return;
  const { signs, rest } = prefix;
  const characters = [...signs.join('')];
  if (characters.some((sign) => dialect.named.includes(sign))) return;
  const syntax = chooseSyntax(rest, dialect);
  const kinds = kindsIn(splitLines(rest, syntax));
  if (!dialect.isEnough(kinds)) return;
  // What looks like an indented row may begin with gaps that are cells, below a mark or a bomb.
  const mayIndentBeCells = !['none', 'blank'].includes(dialect.roleOfGaps(kinds, true).meaning);
  if (prefix.isHanging && mayIndentBeCells) return;
  const isInside = rest.some(({ text }) => characters.some((sign) => text.includes(sign)));
  if (isInside && (isSpacedLikeCells(prefix, syntax) || isStartOfCell(rows, dialect))) return;
  const named = signs.map(quoted).join(' or ');
  const problem = `The rows begin with ${named}, as the lines of a diff, a list or a comment do.`;
  const advice =
    signs.length > 1
      ? 'Keep only the old lines or the new ones, and remove the first character of each line.'
      : 'Remove that from the start of each line. If it is a column of cells, use the plain form.';
  refuse(rows[0], `${problem} ${advice}`);
}
