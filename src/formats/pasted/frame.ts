import { GAP, kindsIn, type SplitLine, splitLines, type TypedLine } from './split.ts';

// Tells what is drawn around and between the cells from the cells themselves.

/** A row that ends in a bar. Two spaces after that are a blank cell, unless a bar opens it too. */
const CLOSED = /\| ?$|^\s*\|.*\|\s*$/;

/** Whether a line is only what rules are drawn with, or is a fence of Markdown. */
function isRuled(text: string): boolean {
  const isDrawn = /^[\s|+:,;=_\u2500-\u257f-]+$/.test(text) && /[-=_\u2500-\u257f]/.test(text);
  return isDrawn || /^```\w*$/.test(text.trim());
}

/** Drops Markdown's markup, and a bar that closes every row though none opens it. */
function withoutMarkup(lines: readonly TypedLine[]): TypedLine[] {
  const barred = lines.filter(({ text }) => text.includes('|'));
  const isTable = barred.length > 1 && isRuled(barred[1].text) && barred[1].text.includes('-');
  const unclosed = barred.filter(({ text }) => !CLOSED.test(text) && !isRuled(text));
  const isClosed = unclosed.length === 0;
  const barsIn = (text: string) => text.split('|').length;
  const separated = new Set(unclosed.map(({ text }) => barsIn(text)));
  const unopened = new Set(barred.map(({ text }) => /^\s*[^\s|]/.test(text) && barsIn(text)));
  return lines.map((line) => {
    let { text } = line;
    if (isTable && line === barred[0] && !/[^\s|]/.test(text)) text = '';
    if (isTable)
      text = text.replace(/\[([^[\]]+)\]\([^()]*\)|\*\*(\d+)\*\*|[`(]([^`()|]+)[`)]/g, '$1$2$3');
    // After a label or among fields, an earlier bar stands where the frame would open.
    if (isClosed && /^[^|]*\|$/.test(text.trimEnd())) text = text.replace('|', '');
    else if (isClosed && unopened.has(barsIn(text))) text = `|${text}`;
    // Where bars only part the cells, those at the ends of a row stand beside blanks.
    else if (separated.has(barsIn(text)) && /^\|.*\|$/.test(text.trim())) text = `|${text}|`;
    return { ...line, text };
  });
}

/**
 * Splits lines, and drops the rules among them. A line of a rule's symbols is a row if those stand
 * among the cells too. It may be one if it has one symbol, and is as wide as a row.
 */
export function withoutRules(typed: readonly TypedLine[], leftOut: string[]): SplitLine[] {
  const plain = withoutMarkup(typed).filter(({ text }) => text !== '');
  const lines = splitLines(plain);
  const barred = lines.filter((_, at) => plain[at].text.includes('|'));
  const hasAnyBar = typed.some(({ text }) => text.includes('|'));
  // With no bar to cross, a lone `+` is a cell, as in the row `+--`.
  const isCells = (text: string) => !isRuled(text) || (!hasAnyBar && /^[^+]*\+[^+]*$/.test(text));
  const others = new Set(lines.filter((_, at) => isCells(plain[at].text)));
  if (others.size === lines.length) return lines;
  const symbols = new Set(kindsIn([...others].map(({ tokens }) => tokens)));
  const widths = new Set([...others].map(({ tokens }) => tokens.length));
  const hasBars = barred.some((line) => others.has(line));
  return lines.flatMap((line, at) => {
    const kinds = [...new Set(line.tokens)];
    if (others.has(line)) return line;
    if (hasBars && !plain[at].text.includes('|')) return [];
    if (kinds.every((token) => symbols.has(token))) return line;
    // Markdown's rule, below the first line of a table, may be as short as `| - | - |`.
    const isTableRule = line === barred[1] && /- ?\|/.test(line.text);
    if (!/^[-_]$/.test(kinds.join()) || isTableRule) return [];
    if (widths.has(line.tokens.length) || others.size === 0) return { ...line, mayBeRule: true };
    leftOut.push('lines of dashes');
    return [];
  });
}

/** Returns what each token of a grid would mean beside the others, if it can be read. */
export type Meanings = (kinds: readonly string[]) => unknown[];

/**
 * Returns a frame's symbol, which rows are made of it, and how many tokens it takes on each side.
 * An outer line or column of one symbol is a frame if that symbol stands nowhere among the cells,
 * and another symbol has its meaning.
 */
export function frameOf(rows: readonly string[][], meaningsOf: Meanings) {
  for (const symbol of [rows[0][0], rows[rows.length - 1].at(-1) ?? '']) {
    const isAll = (tokens: (string | undefined)[]) =>
      tokens.length > 1 && tokens.every((token) => token === symbol);
    const [left, right] = [0, -1].map((at) => Number(isAll(rows.map((row) => row.at(at)))));
    // Between two sides, a row of nothing else is a row of gaps. Without sides, it is a rule.
    const mayBeEdge = (at: number) => left + right === 0 || at === 0 || at === rows.length - 1;
    const isEdge = rows.map((row, at) => mayBeEdge(at) && isAll(row));
    const inner = rows.filter((_, at) => !isEdge[at]);
    const sides = left + right + Number(isEdge[0]) + Number(isEdge.at(-1));
    if (sides === 0 || !/^\D$/u.test(symbol)) continue;
    const kinds = kindsIn(inner.map((row) => row.slice(left, row.length - right)));
    if (kinds.length === 0 || kinds.some((token) => token.toLowerCase() === symbol.toLowerCase()))
      continue;
    // Rows that differ in their tokens have gaps for cells.
    if (rows.some(({ length }) => length !== rows[0].length)) kinds.push(GAP);
    const [inside, all] = [meaningsOf(kinds), meaningsOf([symbol, ...kinds])];
    // Short of a whole frame, an unknown symbol may be a typo, and only a dash gives way to a guess.
    // The first release let `x` and `*` mix.
    const isTwin = /[-_]/.test(symbol) || inside.every((meaning, at) => meaning === all[at + 1]);
    const isSure = sides === 4 || (isTwin && all[0] !== undefined && !/[x*]/i.test(symbol));
    if (isSure && all.every((meaning) => meaning === undefined || inside.includes(meaning)))
      return { symbol, isEdge, left, right };
  }
  return undefined;
}
