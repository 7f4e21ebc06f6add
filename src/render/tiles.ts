import { EXPLODED, HINTED, RIGHT_MARK, WRONG_MARK } from '../symbols.ts';
import { GROUP_LETTERS } from '../wording/cell-names.ts';

// The SVG picture of each symbol. Every tile has its own background, so it suits any page.

export const TILE_SIZE = 32;
export const FONT = 'font-family="Verdana,\'DejaVu Sans\',sans-serif"';
export const INK = '#1f2937';

export interface Tile {
  /** The file name. GitHub caches pictures by URL, so a new design needs new names. */
  readonly name: string;
  /** The alt text. */
  readonly label: string;
  readonly shapes: string;
}

const CLEARED = '#e3e8ef';
const DIGIT_COLOURS = [
  '#1d4ed8',
  '#15803d',
  '#dc2626',
  '#6d28d9',
  '#9a3412',
  '#0e7490',
  '#be185d',
  '#475569',
];

export function flat(colour: string): string {
  return `<rect x="1" y="1" width="30" height="30" rx="5" fill="${colour}"/>`;
}

function raised(top: string, side: string): string {
  return `${flat(side)}<rect x="1" y="1" width="30" height="27" rx="5" fill="${top}"/>`;
}

export function lettering(text: string, colour: string, size = 19): string {
  const baseline = Math.round(16 + size * 0.36);
  return `<text x="16" y="${baseline}" ${FONT} font-size="${size}" font-weight="bold" text-anchor="middle" fill="${colour}">${text}</text>`;
}

function flag(cloth: string, pole: string): string {
  return `<path d="M13 7l11 4.5L13 16z" fill="${cloth}"/><path d="M12.5 7v15m-3.5 0h8" stroke="${pole}" stroke-width="2" stroke-linecap="round"/>`;
}

function bomb(colour: string, glint: string): string {
  return `<path d="M16 6v20M6 16h20M9 9l14 14M23 9L9 23" stroke="${colour}" stroke-width="2" stroke-linecap="round"/><circle cx="16" cy="16" r="7" fill="${colour}"/><circle cx="13.5" cy="13.5" r="1.8" fill="${glint}"/>`;
}

const BURST =
  '<path d="M16 2l3.5 7.5L26 6l-3.5 6.5L30 16l-7.5 3.5L26 26l-6.5-3.5L16 30l-3.5-7.5L6 26l3.5-6.5L2 16l7.5-3.5L6 6l6.5 3.5z" fill="#fde047"/>';
const CROSS =
  '<path d="M7 7l18 18M25 7L7 25" stroke="#dc2626" stroke-width="3" stroke-linecap="round"/>';

const OTHER_TILES: Record<string, Tile> = {
  ' ': { name: '0', label: 'blank', shapes: flat(CLEARED) },
  o: { name: 'hidden', label: 'hidden', shapes: raised('#5b9cf8', '#3572d6') },
  M: { name: 'mark', label: 'mark', shapes: raised('#fcd34d', '#d99a1c') + flag('#dc2626', INK) },
  x: { name: 'bomb', label: 'bomb', shapes: flat('#c3cbd7') + bomb(INK, '#fff') },
  [HINTED]: {
    name: 'hint',
    label: 'the hint',
    shapes: raised('#7c3aed', '#5b21b6') + lettering('?', '#fff'),
  },
  [EXPLODED]: {
    name: 'exploded',
    label: 'the bomb that went off',
    shapes: `${flat('#dc2626')}${BURST}<circle cx="16" cy="16" r="5" fill="${INK}"/>`,
  },
  [RIGHT_MARK]: {
    name: 'right-mark',
    label: 'right mark',
    shapes: raised('#22a355', '#15753b') + flag('#fff', '#fff'),
  },
  [WRONG_MARK]: {
    name: 'wrong-mark',
    label: 'wrong mark',
    shapes: flat('#fde68a') + flag('#94a3b8', '#64748b') + CROSS,
  },
};

/** The top and the side of a group's tiles, in turn. */
const GROUP_COLOURS = [
  ['#f9a8d4', '#db7bb0'],
  ['#86efac', '#4fb878'],
  ['#d8b4fe', '#9d8be6'],
  ['#fdba74', '#e59a4c'],
  ['#67e8f9', '#3fb4c7'],
];

export function tileOf(symbol: string): Tile {
  if (symbol in OTHER_TILES) return OTHER_TILES[symbol];
  if (!GROUP_LETTERS.includes(symbol)) {
    const shapes = flat(CLEARED) + lettering(symbol, DIGIT_COLOURS[Number(symbol) - 1]);
    return { name: symbol, label: symbol, shapes };
  }
  const [top, side] = GROUP_COLOURS[GROUP_LETTERS.indexOf(symbol) % GROUP_COLOURS.length];
  const shapes = raised(top, side) + lettering(symbol, INK, 16);
  return { name: `group-${symbol}`, label: symbol, shapes };
}

/** Wraps shapes in an SVG document. */
export function picture(width: number, height: number, content: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">${content}</svg>\n`;
}
