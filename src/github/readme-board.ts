import { safeCellsLeft, type View } from '../engine/view.ts';
import { displayGrid } from '../render/display.ts';
import { picture, TILE_SIZE, tileOf } from '../render/svg.ts';
import { counted, placeName } from '../words.ts';
import type { Site } from './issues.ts';
import { linkTo } from './issues.ts';
import type { ScoredMove, Scores } from './scores.ts';

// Renders the README's board, in ASCII Markdown and the HTML that GitHub allows.

/** Nine of them fit a phone. A wider board scrolls. */
const SHOWN_TILE_SIZE = 30;
const TOP_PLAYERS = 5;
const ALL_SYMBOLS = ' 12345678oMxXR!';
/** Each tile's file name, with its picture. */
export function tileFiles(): [name: string, svg: string][] {
  return Array.from(ALL_SYMBOLS, tileOf).map(({ name, shapes }) => [
    `${name}.svg`,
    picture(TILE_SIZE, TILE_SIZE, shapes),
  ]);
}

/** A `pre` keeps each row on one line, however narrow the page. */
function grid(view: View, game: number, site: Site): string {
  const rows = displayGrid({ view }).map((symbols, row) =>
    Array.from(symbols, (symbol, col) => {
      const { name, label } = tileOf(symbol);
      const isClickable = view.status === 'playing' && (symbol === 'o' || symbol === 'M');
      const alt = isClickable ? `clear ${row},${col}` : label;
      const image = `<img src="${site.tilesUrl}/${name}.svg" width="${SHOWN_TILE_SIZE}" height="${SHOWN_TILE_SIZE}" align="top" alt="${alt}">`;
      // GitHub links a bare picture to its file.
      return isClickable
        ? `<a href="${linkTo(site, { game, cell: { row, col } })}">${image}</a>`
        : `<picture>${image}</picture>`;
    }).join(''),
  );
  return `<pre>${rows.join('\n')}</pre>`;
}

function playerLink({ serverUrl }: Site, name: string): string {
  const text = name.replace(/[_[\]]/g, (character) => `&#${character.charCodeAt(0)};`);
  return name.endsWith(']') ? text : `<a href="${serverUrl}/${name}">@${text}</a>`;
}

const ENDINGS = {
  won: { emoji: '&#127942;', deed: 'cleared the last safe cell' },
  lost: { emoji: '&#128165;', deed: 'found a bomb' },
};

/** Returns a heading, followed by the lines below it. */
function headline(view: View, { game, moves: [last] }: Scores, site: Site): string[] {
  const { status } = view;
  if (status !== 'playing') {
    const { emoji, deed } = ENDINGS[status];
    return [
      `${emoji} Game ${game} is ${status}`,
      ...(last?.result === status ? [`${playerLink(site, last.by)} ${deed}.`] : []),
      `<b><a href="${linkTo(site, { game: game + 1 })}">&#9654; Start game ${game + 1}</a></b>`,
    ];
  }
  return [
    `&#128163; Minesweeper, game ${game}`,
    `<b>${counted(view.bombs, 'bomb')}</b> &middot; <b>${counted(safeCellsLeft(view), 'safe cell')}</b> to go`,
    'Click a blue tile, and submit the issue that opens.',
  ];
}

function outcomeOf({ cells, result }: ScoredMove): string {
  if (result === 'playing') return `cleared ${counted(cells, 'cell')}`;
  return `${ENDINGS[result].emoji} ${result === 'won' ? 'won the game' : 'hit a bomb'}`;
}

function table(header: string[], alignments: string[], rows: (string | number)[][]): string[] {
  if (rows.length === 0) return [];
  return [[header, alignments, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')];
}

/** Renders the board with its heading, the last moves and the top players. */
export function boardMarkdown(view: View, scores: Scores, site: Site): string {
  const [title, ...lines] = headline(view, scores, site);
  const moves = scores.moves.map((move) => [
    playerLink(site, move.by),
    placeName(move),
    outcomeOf(move),
  ]);
  const players = scores.players
    .slice(0, TOP_PLAYERS)
    .map(({ name, cells, wins, bombs }) => [playerLink(site, name), wins, cells, bombs]);
  return [
    '<div align="center">',
    `<h3>${title}</h3>`,
    `<p>${lines.join('<br>')}</p>`,
    grid(view, scores.game, site),
    ...table(['Last moves', 'Cell', 'Result'], [':--', ':-:', ':--'], moves),
    ...table(
      ['Top players', 'Wins', 'Cells', ENDINGS.lost.emoji],
      [':--', '--:', '--:', '--:'],
      players,
    ),
    '</div>',
  ].join('\n\n');
}
