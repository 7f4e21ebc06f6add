import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { counted } from '../../words.ts';
import type { Line } from '../text.ts';
import { CHARACTER_OR_NUMBER, cellIn, checkShape, type Dialect, GAP, kindsIn } from './cells.ts';
import { isRow, withoutMargins } from './gaps.ts';
import { withoutLabels } from './labels.ts';
import { refuse, TOO_LARGE } from './lines.ts';

/** Room for 1000 cells that are padded or quoted. */
const MAX_LINE_LENGTH = 12 * MAX_GRID_SIZE;
/** One too many, even after a separator at each end. A longer row need not be split any further. */
const MAX_FIELDS = MAX_GRID_SIZE + 3;
const RULE = /^[\s|:]*[-=+\u2500-\u257f][-=+\u2500-\u257f\s|:]*$/;
const TABBED = /^(?!.*\S +\S).*(?:\t.*\t|\S\t\S)/;
/** Bars or quotes around a row, which are never cells. A lone bar counts if the row has no other. */
const FRAMES = [/^\|(.*)\|$/, /^"([^"]*)",?$/, /^\s*\|([^|]*)(?:\|\s*)?$/, /^([^|]*)\|\s*$/];

/** Returns whether a line is neither a rule nor made of gaps. */
export function isSolid({ text }: Line): boolean {
  return /[^\s,;|"]/.test(text) && !RULE.test(text);
}

/** Chooses the one separator of some rows by their look, and returns it with their splitter. */
export function chooseSyntax(lines: Line[], dialect: Dialect) {
  const texts = lines.map(({ text }) => text);
  const separator = [...',;|\t'].find((sign) =>
    texts.every((text) => (sign === '\t' ? TABBED.test(text) : text.includes(sign))),
  );
  if (separator)
    return { separator, split: (text: string) => text.split(separator, MAX_FIELDS).map(cellIn) };
  const words = [...new Set(texts.flatMap((text) => [...new Set(text.match(/\S+/g))]))];
  const isCell = (word: string) =>
    CHARACTER_OR_NUMBER.test(cellIn(word)) || dialect.symbols.includes(word.toLowerCase());
  const spaced = words.every(isCell) ? texts.filter((text) => /\S\s+\S/.test(text)) : [];
  const kinds = () => (spaced.length > 0 ? words : [...new Set(words.join(''))]);
  const needsGaps = !/\s/.test(texts.join('')) || dialect.besideGaps(kinds(), true).length > 0;
  const characters = (text: string) => [...(needsGaps ? text : text.trim()).replaceAll('\t', GAP)];
  // Beside a lone symbol that needs another, the spaces are that other, and no separator.
  if (spaced.length === 0 || (needsGaps && /^\D$/u.test(words.join(''))))
    return { separator: '', split: characters };
  // A run of spaces is a gap if it is as long as the step from one cell to the next.
  const steps = spaced.slice(0, 20).flatMap((text) => text.match(/(?<=\S)\s+\S+/g) ?? []);
  const step = steps.reduce((least, { length }) => Math.min(least, length), MAX_LINE_LENGTH);
  const cell = needsGaps ? new RegExp(`\\S+|^\\s(?=\\s*$)|\\s{${step}}`, 'g') : /\S+/g;
  return { separator: ' ', split: (text: string) => (text.match(cell) ?? []).map(cellIn) };
}

/** Throws if empty lines cut the rows into blocks that could each be a grid. */
function checkOneBlock(lines: Line[], rows: { number: number }[]): void {
  const kept = new Set(rows.map(({ number }) => number));
  const cutting = lines.filter(({ number, text }) => kept.has(number) || !RULE.test(text));
  const shape = cutting.map(({ number }) => (kept.has(number) ? 'r' : ' ')).join('');
  const [, second] = shape.matchAll(/rr+/g);
  if (second)
    refuse(cutting[second.index], 'Another grid may begin here. Remove it, or the gap above it.');
}

/** Reads lines that hold only a grid. Returns its rows, and a way to split other text like them. */
export function readTable(lines: Line[], dialect: Dialect) {
  const solid = lines.filter(isSolid);
  const large = solid[MAX_GRID_SIZE + 1] ?? lines.find(({ text }) => text.length > MAX_LINE_LENGTH);
  if (large) refuse(large, TOO_LARGE);
  const hasRuleBelow = (line: Line) => RULE.test(lines[lines.indexOf(line) + 1]?.text ?? '');
  const isUnderlined = solid.length > 1 && hasRuleBelow(solid[0]) && !hasRuleBelow(solid[1]);
  const { rows: bare, columns, hasRowLabels } = withoutLabels(solid, isUnderlined, dialect.isWhole);
  const frame = FRAMES.find((pattern) => bare.every(({ text }) => pattern.test(text)));
  const unframed = (line: Line) => ({ ...line, text: frame?.exec(line.text)?.[1] ?? line.text });
  const { separator, split } = chooseSyntax(bare.map(unframed), dialect);
  const rowOn = (line: Line) => ({ number: line.number, cells: split(unframed(line).text) });
  const sure = bare.map(rowOn);
  const used = kindsIn(sure);
  const kinds = used.filter((kind) => kind !== GAP);
  const besideGaps = dialect.besideGaps(kinds, used.includes(GAP));
  const hasLooseBars = bare.every(({ text }) => text.includes('|') && !/\|\S|\S\|/.test(text));
  const isPadded = { '': hasLooseBars || hasRowLabels, ' ': true, '|': !frame }[separator] ?? false;
  const mayBeTrimmed = separator.trim() === '' && !frame && !hasRowLabels;
  const isLabelled = hasRowLabels || columns !== undefined;
  const layout = { solid: sure, kinds, besideGaps, separator, isLabelled, isPadded, mayBeTrimmed };
  const others = lines.slice(columns ? lines.indexOf(solid[0]) : 0).filter((one) => !isSolid(one));
  const all = sure.concat(others.map(rowOn).filter((row) => isRow(row, layout)));
  all.sort((first, second) => first.number - second.number);
  const next = lines.find(({ number }) => number > all[0].number)?.text ?? '';
  if (kindsIn([all[0]]).join() === GAP && /^\|[ :]*-/.test(next))
    refuse(all[0], 'It could be an empty header or a row. Remove the rule, and any header.');
  checkOneBlock(lines, all);
  const rows = checkShape(used.includes(GAP) ? withoutMargins(all, layout) : all);
  const width = rows[0].cells.length;
  if (columns && columns.length !== width)
    refuse(solid[0], `It labels ${counted(columns.length, 'column')}, but the rows have ${width}.`);
  return { rows, split };
}
