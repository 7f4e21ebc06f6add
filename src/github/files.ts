import { posix } from 'node:path';
import type { View } from '../engine/view.ts';
import type { DealOptions } from '../game/new-game.ts';
import type { Site } from './issues.ts';
import { urlPath } from './issues.ts';
import { boardMarkdown, tileFiles } from './readme-board.ts';
import type { Runner } from './runner.ts';
import { SetupError } from './runner.ts';
import { type Scores, writeScores } from './scores.ts';
import type { Turn } from './turn.ts';
import { largestView } from './turn.ts';

const START = '<!-- minesweeper -->';
const END = '<!-- /minesweeper -->';
/** GitHub cuts a README off here. */
const MAX_PAGE_BYTES = 500 * 1024;

/**
 * Returns the index of the first marker on a line of its own, or else of the first outside a code
 * span.
 */
function indexOf(text: string, marker: string, from = 0): number {
  const rest = text.slice(from);
  const at = [`(?<=^[ \\t]*)${marker}(?=\\s*$)`, `(?<!\`)${marker}`]
    .map((pattern) => rest.search(new RegExp(pattern, 'm')))
    .find((index) => index >= 0);
  return at === undefined ? -1 : from + at;
}

/**
 * Puts a board between a page's markers, adding them if they are missing. No other byte changes.
 */
export function withBoard(page: Buffer, board: string): Buffer {
  // Latin-1 gives every byte back as it was, whatever the page's encoding.
  const text = page.toString('latin1');
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  const block = `${START}\n${board}\n\n${END}`.replaceAll('\n', lineEnd);
  const start = indexOf(text, START);
  const end = indexOf(text, END, Math.max(start, 0));
  if (start < 0 && end < 0) {
    const gap = text === '' ? '' : lineEnd.repeat(text.endsWith('\n') ? 1 : 2);
    return Buffer.from(text + gap + block + lineEnd, 'latin1');
  }
  if (start < 0 || end < 0)
    throw new SetupError(`The readme needs ${START} and then ${END}, or neither.`);
  return Buffer.from(text.slice(0, start) + block + text.slice(end + END.length), 'latin1');
}

/** Reads a file by its path in the repository. */
export type Reader = (path: string) => Buffer | undefined;
/** The new content of some files, by their paths in the repository. */
export type Files = Map<string, Buffer>;

/** Room for the tables below a board, at their fullest. */
const TABLE_BYTES = 4000;
/** A lower bound, so that a huge board is refused before it is drawn. */
const FEWEST_BYTES_A_CELL = 150;

/** The files that a game takes in a repository. */
export class GameFiles {
  private readonly tiles: string;
  readonly site: Site;

  constructor(
    { serverUrl, repository }: Runner,
    readonly save: string,
    readonly readme: string | undefined,
  ) {
    this.tiles = posix.join(posix.dirname(save), 'minesweeper-tiles');
    const tilesUrl = urlPath(posix.relative(posix.dirname(`/${readme}`), `/${this.tiles}`));
    this.site = { serverUrl, repositoryUrl: `${serverUrl}/${repository}`, tilesUrl };
  }

  /** Returns the page with its board. Throws if GitHub would cut it off. */
  private pageWith(view: View, scores: Scores, page: Buffer | undefined, spare: number): Buffer {
    const fits = view.rows * view.cols * FEWEST_BYTES_A_CELL < MAX_PAGE_BYTES;
    const bytes = fits
      ? withBoard(page ?? Buffer.alloc(0), boardMarkdown(view, scores, this.site))
      : undefined;
    if (bytes && bytes.length + spare <= MAX_PAGE_BYTES) return bytes;
    throw new SetupError(
      `A ${view.rows}x${view.cols} board would take the readme past 500 KiB, where GitHub cuts it off. Ask for a smaller one in the input "new": about 2,000 cells fit.`,
    );
  }

  /** Throws if a board with these options would not fit the readme. Call it before dealing. */
  checkRoom(options: DealOptions, read: Reader): void {
    if (this.readme === undefined) return;
    this.pageWith(
      largestView(options),
      { game: 1000, moves: [], players: [] },
      read(this.readme),
      TABLE_BYTES,
    );
  }

  /** Returns the files that a turn changed. */
  changedBy({ game, scores, subject }: Turn, options: DealOptions, read: Reader): Files {
    const files: Files = new Map();
    if (subject !== undefined) {
      // The number of a game matters only to clicks, and to keep a sealed one from repeating a
      // board.
      if (this.readme !== undefined || options.seal) writeScores(game, scores);
      files.set(this.save, Buffer.from(game.toSave()));
    }
    if (this.readme !== undefined) {
      files.set(this.readme, this.pageWith(game.view(), scores, read(this.readme), 0));
      for (const [name, svg] of tileFiles()) files.set(`${this.tiles}/${name}`, Buffer.from(svg));
    }
    return new Map([...files].filter(([path, bytes]) => !read(path)?.equals(bytes)));
  }
}
