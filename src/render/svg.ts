import { cellAt } from '../engine/grid.ts';
import { countLine, messagePassages, numberedSteps } from './captions.ts';
import {
  clueCells,
  displayGrid,
  drawGroups,
  heatStep,
  shownChance,
  symbolsToExplain,
  wholePercent,
} from './display.ts';
import type { Renderer, Report } from './report.ts';
import { oddsIn } from './report.ts';
import { flow, wordsIn } from './text/spans.ts';
import { HEAT_COLOURS, toRgb } from './text/theme.ts';
import type { Tile } from './tiles.ts';
import { FONT, flat, INK, lettering, picture, TILE_SIZE, tileOf } from './tiles.ts';

/** The room for the row and column numbers. */
const LEFT = 38;
const TOP = 30;
const MARGIN = 14;
const MIN_WIDTH = 300;
const LINE_HEIGHT = 19;
/** An upper estimate of the average width of a character in the caption. */
const CHARACTER_WIDTH = 7.2;
const RING =
  '<rect x="1.5" y="1.5" width="29" height="29" rx="5" fill="none" stroke="#7c3aed" stroke-width="3"/>';

/** The shapes of each tile in a picture, by its name. Each is defined once, and then used. */
type UsedTiles = Map<string, string>;

function use(used: UsedTiles, { name, shapes }: Omit<Tile, 'label'>, attributes: string): string {
  used.set(name, shapes);
  return `<use href="#tile-${name}" ${attributes}/>`;
}

function heatTile(percent: number): Omit<Tile, 'label'> {
  const ground = flat(`rgb(${toRgb(HEAT_COLOURS[heatStep(percent)])})`);
  const shapes = ground + lettering(`${percent}%`, INK, percent === 100 ? 9 : 10);
  return { name: `odds-${percent}`, shapes };
}

function board(report: Report, symbols: readonly string[], used: UsedTiles): string[] {
  const clues = clueCells(report);
  const heat = oddsIn(report) ? Array.from({ length: 101 }, (_, at) => heatTile(at)) : [];
  return symbols.map((line, row) => {
    const cells = Array.from(line, (symbol, col) => {
      const chance = shownChance(report, row, col);
      const x = `x="${col * TILE_SIZE}"`;
      const isClue = clues.has(cellAt(report.view, { row, col }));
      const ring = isClue ? use(used, { name: 'proof', shapes: RING }, x) : '';
      return use(used, chance === null ? tileOf(symbol) : heat[wholePercent(chance)], x) + ring;
    });
    return `<g transform="translate(${LEFT} ${TOP + row * TILE_SIZE})">${cells.join('')}</g>`;
  });
}

function labels({ view: { rows, cols } }: Report): string {
  const label = (x: number, y: number, text: number) => `<text x="${x}" y="${y}">${text}</text>`;
  const middle = (at: number) => (at + 0.5) * TILE_SIZE;
  const above = Array.from({ length: cols }, (_, col) => label(LEFT + middle(col), TOP - 7, col));
  const beside = Array.from({ length: rows }, (_, row) =>
    label(LEFT - 15, TOP + middle(row) + 4, row),
  );
  return `<g font-size="11" text-anchor="middle" fill="#57606a">${above.join('')}${beside.join('')}</g>`;
}

function renderSvg(report: Report): string {
  const { view } = report;
  const symbols = displayGrid(report);
  const drawn = drawGroups(report, symbols);
  const used: UsedTiles = new Map();
  const width = Math.max(LEFT + view.cols * TILE_SIZE + MARGIN, MIN_WIDTH);
  const parts = [labels(report), ...board(report, symbols, used)];
  let y = TOP + view.rows * TILE_SIZE + 4;
  const addLine = (text: string, style = '', x = MARGIN) => {
    y += LINE_HEIGHT;
    parts.push(`<text x="${x}" y="${y}"${style}>${text}</text>`);
  };
  const headline = view.status === 'playing' ? countLine(report) : `You ${view.status}`;
  addLine(headline, ' font-weight="bold"');
  const addWrapped = (paragraph: string, x: number) => {
    for (const { text } of flow(wordsIn(paragraph), (width - x - MARGIN) / CHARACTER_WIDTH))
      addLine(text, '', x);
  };
  const passages = [...messagePassages(report, drawn), ...numberedSteps(report, drawn)];
  for (const { lead, points } of passages) {
    addWrapped(lead, MARGIN);
    for (const point of points) {
      parts.push(`<circle cx="${MARGIN + 4}" cy="${y + LINE_HEIGHT - 4}" r="2"/>`);
      addWrapped(point, 2 * MARGIN);
    }
  }
  for (const [symbol, meaning] of symbolsToExplain(symbols)) {
    addLine(meaning, '', MARGIN + 22);
    parts.push(use(used, tileOf(symbol), `transform="translate(${MARGIN} ${y - 13}) scale(.55)"`));
  }
  const height = y + MARGIN;
  const card = `<rect x=".5" y=".5" width="${width - 1}" height="${height - 1}" rx="10" fill="#fbfcfe" stroke="#c3cbd7"/>`;
  const title = `<title>Minesweeper, ${view.rows}x${view.cols}. ${headline}</title>`;
  const body = `<g ${FONT} font-size="12.5" fill="${INK}">\n${parts.join('\n')}\n</g>`;
  const tiles = Array.from(used, ([name, shapes]) => `<g id="tile-${name}">${shapes}</g>`);
  return picture(
    width,
    height,
    `\n${[title, '<defs>', ...tiles, '</defs>', card, body].join('\n')}\n`,
  );
}

/** A self-contained picture. Its light background suits dark pages too. */
export const svg: Renderer = {
  render: (report) => renderSvg(report.kind === 'review' ? (report.missed ?? report) : report),
  shows: { game: 'all', hint: 'all', nudge: 'all', odds: 'all', 'cell-odds': 'all', review: 'all' },
};
