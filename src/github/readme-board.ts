import type { View } from '../engine/view.ts';
import { counted, placeName } from '../words.ts';
import { linkTo, type Site } from './issues.ts';
import type { BoardTile } from './readme-tiles.ts';
import { countEndings, type ScoredMove, type Scores } from './scores.ts';

// Renders the README's board, in ASCII Markdown and the HTML that GitHub allows.

const TOP_PLAYERS = 5;

/**
 * A cell with `nowrap` keeps each row on one line, however narrow the page. A picture gets no
 * height, because GitHub may put a grey plate behind one that has both sizes.
 */
function grid(tiles: BoardTile[][], game: number, site: Site): string {
  const html = ({ file, width, alt, target }: BoardTile) => {
    const image = `<img src="${site.tilesUrl}/${file}" width="${width}" align="top" alt="${alt}">`;
    // GitHub links a bare picture to its file.
    return target
      ? `<a href="${linkTo(site, { game, cell: target })}">${image}</a>`
      : `<picture>${image}</picture>`;
  };
  const rows = tiles.map((row) => row.map(html).join(''));
  return `<table><tr><td nowrap>${rows.join('<br>\n')}</td></tr></table>`;
}

function playerLink({ serverUrl }: Site, name: string): string {
  const text = name.replace(/[_[\]]/g, (character) => `&#${character.charCodeAt(0)};`);
  return name.endsWith(']') ? text : `<a href="${serverUrl}/${name}">@${text}</a>`;
}

const ENDINGS = {
  won: { emoji: '&#127942;', deed: 'cleared the last safe cell' },
  lost: { emoji: '&#128165;', deed: 'found a bomb' },
};

/** Returns the lines between the heading and the board. */
function introduction(view: View, { game, moves: [last] }: Scores, site: Site): string[] {
  const { status } = view;
  if (status === 'playing') {
    return [
      `<b>${counted(view.bombs, 'bomb')}</b> &middot; <b>${counted(view.safeCellsLeft, 'safe cell')}</b> to go`,
      'Click a blue tile, and submit the issue that opens.',
    ];
  }
  const { emoji, deed } = ENDINGS[status];
  const credit = last?.result === status ? `: ${playerLink(site, last.by)} ${deed}` : '';
  return [
    `${emoji} <b>Game ${game} is ${status}</b>${credit}.`,
    `<b><a href="${linkTo(site, { game: game + 1 })}">&#9654; Start game ${game + 1}</a></b>`,
  ];
}

function describeOutcome({ cells, result }: ScoredMove): string {
  if (result === 'playing') return `cleared ${counted(cells, 'cell')}`;
  return `${ENDINGS[result].emoji} ${result === 'won' ? 'won the game' : 'hit a bomb'}`;
}

function table(header: string[], alignments: string[], rows: (string | number)[][]): string[] {
  if (rows.length === 0) return [];
  return [[header, alignments, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')];
}

/** Renders the board's tiles with a heading, the last moves and the top players. */
export function boardMarkdown(
  view: View,
  tiles: BoardTile[][],
  scores: Scores,
  site: Site,
): string {
  const { won, lost } = countEndings(scores, view.status);
  const moves = scores.moves.map((move) => [
    playerLink(site, move.by),
    placeName(move),
    describeOutcome(move),
  ]);
  const players = scores.players
    .slice(0, TOP_PLAYERS)
    .map(({ name, cells, wins, bombs }) => [playerLink(site, name), cells, wins, bombs]);
  return [
    '<div align="center">',
    `<h3>&#128163; Minesweeper, game ${scores.game}</h3>`,
    `<p>${introduction(view, scores, site).join('<br>')}</p>`,
    grid(tiles, scores.game, site),
    `<p>A move takes a moment. Refresh this page to see it.<br>Games: <b>${won} won</b> &middot; <b>${lost} lost</b></p>`,
    ...table(['Last moves', 'Cell', 'Result'], [':--', ':-:', ':--'], moves),
    ...table(
      ['Top players', 'Cells', 'Wins', ENDINGS.lost.emoji],
      [':--', '--:', '--:', '--:'],
      players,
    ),
    '</div>',
  ].join('\n\n');
}
