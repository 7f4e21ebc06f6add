import type { Place } from '../engine/grid.ts';
import type { Game } from '../game/game.ts';
import { placeName } from '../words.ts';
import type { Scores } from './scores.ts';

/** What an issue asks for: to clear a cell of a game, or with no cell to start that game. */
export interface Click {
  readonly game: number;
  readonly cell?: Place;
}

/**
 * `minesweeper: clear 3,4 in game 2`, or `minesweeper: start game 3`. Only digits are captured, so
 * no text from a visitor reaches the game.
 */
const TITLE = /^minesweeper: (?:start|clear (\d{1,4}),(\d{1,4}) in) game (\d{1,9})$/i;

export function parseTitle(title: string): Click | undefined {
  const [, row, col, game] = TITLE.exec(title.trim()) ?? [];
  if (game === undefined) return undefined;
  return {
    game: Number(game),
    cell: row === undefined ? undefined : { row: Number(row), col: Number(col) },
  };
}

/** The inverse of `parseTitle`. */
function makeTitle({ game, cell }: Click): string {
  const deed = cell ? `clear ${placeName(cell)} in` : 'start';
  return `minesweeper: ${deed} game ${game}`;
}

// Replies to visitors. A reply never holds their text or a shell command.

export const SORRY =
  "Sorry, something went wrong with your move. The owner can see why in the workflow's log. If the board does not show the move, do try again later.";

export function answerTo(
  { game, scores, message }: { game: Game; scores: Scores; message: string },
  site: Site,
): string {
  const links = [`[Back to the board](<${site.pageUrl}>)`];
  if (game.status !== 'playing')
    links.push(`[Start the next game](<${linkTo(site, { game: scores.game + 1 }, '&')}>)`);
  return `${message}\n\n${links.join(' · ')}\n`;
}

/** The URLs that a board's links are built from. */
export interface Site {
  readonly serverUrl: string;
  readonly repositoryUrl: string;
  /** Where visitors see the board. */
  readonly pageUrl: string;
  /** The folder of the tiles, as a link from the page. */
  readonly tilesUrl: string;
}

/** Percent-encodes a path for use in a link. */
export function urlPath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

export function linkTo({ repositoryUrl }: Site, click: Click, ampersand = '&amp;'): string {
  const title = new URLSearchParams({ title: makeTitle(click) });
  return `${repositoryUrl}/issues/new?${title}${ampersand}body=Just+submit+this+issue.`;
}
