// Writes a grid down, and damages the text as people do. A text is a list of lines, and a line a list
// of glyphs. A glyph that shows a cell knows its `row` and `col`, so that a test can tell which cell of
// the game a reader sees at the top left of what remains.

const segmenter = new Intl.Segmenter();
const glyphs = (text, place) =>
  Array.from(segmenter.segment(text), ({ segment }) => ({ text: segment, ...place }));
const joined = (lists, separator) =>
  lists.flatMap((list, at) => (at > 0 ? [...glyphs(separator), ...list] : list));
const lineText = (line) => line.map(({ text }) => text).join('');
const isSpace = ({ text }) => text.trim() === '';
const isRow = (line) => line.some(({ row }) => row !== undefined);

export const textOf = (lines) => `${lines.map(lineText).join('\n')}\n`;

/** The first row and column that a text still shows. */
export function originOf(lines) {
  const cells = lines.flat().filter(({ row }) => row !== undefined);
  return {
    row: Math.min(...cells.map(({ row }) => row)),
    col: Math.min(...cells.map(({ col }) => col)),
  };
}

/** For each of our formats, the indexes of a line's cells among its glyphs, if it is a row. */
const CELLS_IN = {
  text(line, cols) {
    const pitch = cols > 24 ? 2 : 3;
    return (
      /^ ?\d+ \|/.test(lineText(line)) && Array.from({ length: cols }, (_, at) => 5 + at * pitch)
    );
  },
  markdown: (line) =>
    lineText(line).startsWith('| **') &&
    line.flatMap(({ text }, at) => (/[^ -~]/.test(text) ? at : [])),
  emoji: (line) => line.length > 0 && !/[a-z]/.test(lineText(line)) && [...line.keys()],
  grid: (line) => [...line.keys()],
  json: () => false,
};

/** Returns what we printed, as glyphs. */
export function printed(text, format, cols) {
  let row = 0;
  const lines = text
    .replace(/\n$/, '')
    .split('\n')
    .map((source) => {
      const line = glyphs(source, format === 'json' && { row: 0, col: 0 });
      const cells = CELLS_IN[format](line, cols) || [];
      for (const [col, at] of cells.entries()) Object.assign(line[at], { row, col });
      if (cells.length > 0) row++;
      return line;
    });
  return { lines, delimiter: format === 'markdown' ? '|' : undefined, isFixed: true };
}

export const OUR_FORMATS = Object.keys(CELLS_IN);

const NOTATIONS = [
  {},
  { 0: ' ' },
  { 0: ' ' },
  { 0: ' ', o: '#', M: 'F' },
  { 0: ' ', o: '■', M: '⚑' },
  { o: ' ', M: 'F' },
  { o: '?', M: 'F' },
  { o: '#', 0: '.', M: '!' },
  { o: 'H', 0: '_', M: '*' },
  { o: '?', 0: '-' },
  { o: 'x', M: 'F' },
  { o: '.', M: 'F' },
  { o: '.', 0: ' ', M: 'F' },
  { o: '-', M: 'F' },
  { o: '🟦', 0: '⬜', M: '🚩' },
  { o: '⬜', M: '🚩' },
];

/** `delimiter` is for `cut -d`. `cut -c` suits only the layouts whose columns line up. */
const LAYOUTS = [
  { separator: '' },
  { separator: '' },
  { separator: '' },
  { separator: ' ' },
  { separator: ' ' },
  { separator: '  ' },
  { separator: '', left: '|', right: '|' },
  { separator: ' ', left: '| ', right: ' |' },
  { separator: ' | ', left: '| ', right: ' |', delimiter: '|' },
  { separator: '][', left: '[', right: ']' },
  { separator: ',', delimiter: ',' },
  { separator: ',', right: ',', delimiter: ',' },
  { separator: ';', delimiter: ';' },
  { separator: '\t', delimiter: '\t' },
  { separator: "', '", left: "['", right: "']", delimiter: ',' },
];

/** Each gives the start of a row. A bare number is left out: see `spelledOut`. */
const ROW_LABELS = [
  (row) => `Row ${row + 1}: `,
  (row) => `${String(row).padStart(2)}: `,
  (row) => `${String.fromCharCode(65 + row)} | `,
];

/**
 * Returns rows of `0` to `8`, `o` and `M` in a common spelling. Each label is set apart by a sign,
 * since one or two rows that begin with a bare number are, byte for byte, another ordinary grid.
 */
export function spelledOut(rows, pick) {
  const notation = pick(NOTATIONS);
  const { separator, left = '', right = '', delimiter } = pick(LAYOUTS);
  const hasFields = /^[,;\t]/.test(separator);
  const label = pick([undefined, undefined, pick(ROW_LABELS)]);
  const lines = rows.map((symbols, row) => {
    const cells = [...symbols].map((symbol, col) => {
      const text = notation[symbol] ?? symbol;
      return [{ text: hasFields ? text.trim() : text, row, col }];
    });
    const start = ((label?.(row) ?? '') + left).replace('| |', '|');
    return [...glyphs(start), ...joined(cells, separator), ...glyphs(right)];
  });
  const header = [...rows[0]].map((_, col) => String.fromCharCode(65 + col)).join(separator);
  const hasHeader = label && /^ +$/.test(separator) && !left && rows[0].length < 20;
  if (hasHeader) pick([lines.push, lines.unshift, () => {}]).call(lines, glyphs(`    ${header}`));
  const before = pick([[], [], [], ['Where next?'], ['Stuck on Friday', ''], ['```']]);
  const after = pick([[], [], [], [''], ['', 'n = 6'], ['```']]);
  const all = [
    ...before.map((text) => glyphs(text)),
    ...lines,
    ...after.map((text) => glyphs(text)),
  ];
  return { lines: all, delimiter, isFixed: !hasFields };
}

function fieldsOf(line, delimiter) {
  const fields = [[]];
  for (const glyph of line) {
    if (glyph.text === delimiter) fields.push([]);
    else fields.at(-1).push(glyph);
  }
  return fields;
}

const trimmedEnd = (line) => line.slice(0, line.findLastIndex((glyph) => !isSpace(glyph)) + 1);
const widest = (lines) => Math.max(...lines.map(({ length }) => length));

const INVISIBLE = ['\ufe0e', '\u200b', '\u200d', '\u2060', '\xad'];

/** Damage that leaves every cell in place. `upTo(n)` is a random number from 1 to n. */
export const SCUFFS = {
  indent({ lines, delimiter }, upTo) {
    const margin = glyphs(delimiter !== '\t' && upTo(5) === 1 ? '\t' : ' '.repeat(upTo(4)));
    return lines.map((line) => [...margin, ...line]);
  },
  pad({ lines }, upTo) {
    const margin = glyphs(' '.repeat(upTo(3)));
    return lines.map((line) => [...line, ...margin]);
  },
  'pad to the screen'({ lines }, upTo) {
    const width = widest(lines) + upTo(9);
    return lines.map((line) => [...line, ...glyphs(' '.repeat(width - line.length))]);
  },
  'invisible characters': ({ lines }, upTo) =>
    lines.map((line) =>
      line.map((glyph) => ({ ...glyph, text: glyph.text + (INVISIBLE[upTo(30) - 1] ?? '') })),
    ),
  'trim each line': ({ lines }) => lines.map(trimmedEnd),
  'trim the message'({ lines }) {
    const hasText = (line) => !line.every(isSpace);
    const kept = lines.slice(lines.findIndex(hasText), lines.findLastIndex(hasText) + 1);
    if (kept.length === 0) return kept;
    kept[0] = kept[0].slice(kept[0].findIndex((glyph) => !isSpace(glyph)));
    return kept.with(-1, trimmedEnd(kept.at(-1)));
  },
};

/** Damage that takes cells away, after which a person could no longer give the count or the edges. */
export const CUTS = {
  head: ({ lines }, upTo) => lines.slice(0, upTo(lines.length)),
  tail: ({ lines }, upTo) => lines.slice(-upTo(lines.length)),
  'cut the right'({ lines, delimiter, isFixed }, upTo) {
    if (isFixed && (!delimiter || upTo(2) === 1)) {
      const width = upTo(widest(lines));
      return lines.map((line) => line.slice(0, width));
    }
    const count = upTo(9);
    return lines.map((line) => joined(fieldsOf(line, delimiter).slice(0, count), delimiter));
  },
  'cut the left'({ lines, delimiter, isFixed }, upTo) {
    const count = upTo(9);
    if (isFixed && (!delimiter || upTo(2) === 1)) return lines.map((line) => line.slice(count));
    return lines.map((line) => {
      const fields = fieldsOf(line, delimiter);
      return fields.length > 1 ? joined(fields.slice(count), delimiter) : line;
    });
  },
};

const PREFIXES = ['> ', '> > ', '+', '-', '- ', '* ', '# ', '#', '// ', '-- ', '% ', '$ '];
const DIVIDERS = [['---'], ['=========='], ['# next turn'], [''], ['', '-----', ''], ['Turn 2']];

/**
 * What a message or a log adds around the cells. Each returns undefined where its text would, byte for
 * byte, be another ordinary grid. `next` is the same part of the board, some moves later.
 */
export const ADDITIONS = {
  'a prefix'({ lines }, _, pick) {
    const prefix = pick(PREFIXES);
    const cells = lineText(lines.flat().filter(({ row }) => row !== undefined));
    const mayBeCells = cells.includes(prefix[0]) || !/[^\d\s]/.test(cells);
    return mayBeCells ? undefined : lines.map((line) => [...glyphs(prefix), ...line]);
  },
  "a list's numbers"({ lines }, _, pick) {
    const rows = lines.filter(isRow);
    const step = pick([1, 1, 0]);
    return rows.map((line, at) => [...glyphs(`${1 + at * step}. `), ...line]);
  },
  'one pair of brackets'({ lines }) {
    const rows = lines.filter(isRow).map((line, at) => [...glyphs(at === 0 ? '[' : ' '), ...line]);
    return rows.with(-1, [...rows.at(-1), ...glyphs(']')]);
  },
  'the next turn'({ lines }, next, pick) {
    const divider = pick(DIVIDERS).map((text) => glyphs(text));
    const [first, second] = [lines, next.lines].map((all) => all.filter(isRow));
    // A rule of the grid's own symbol is a row, and a turn with a row of gaps has no clear end.
    const cells = lineText([...first, ...second].flat());
    const isRowLike = divider.some((line) => line[0] && cells.includes(line[0].text));
    const hasEmptyRow = [...first, ...second].some((line) => !/[^\s,;|]/.test(lineText(line)));
    return isRowLike || hasEmptyRow ? undefined : [...first, ...divider, ...second];
  },
};
