import { posix } from 'node:path';
import type { Place } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import type { Game } from '../game/game.ts';
import type { DealOptions } from '../game/new-game.ts';
import type { Site } from './issues.ts';
import { urlPath } from './issues.ts';
import { withBoard } from './page.ts';
import { boardMarkdown } from './readme-board.ts';
import { type BoardTile, cellTiles, withLabels } from './readme-tiles.ts';
import type { Runner } from './runner.ts';
import { SetupError } from './runner.ts';
import { hasScores, NO_SCORES, type Scores, writeScores } from './scores.ts';
import type { Turn } from './turn.ts';
import { largestView } from './turn.ts';

/** GitHub cuts a README off here. */
const MAX_PAGE_BYTES = 500 * 1024;
const README = /^readme(\.\w+)?$/i;

/** The files of a commit or of the workspace, by their paths in the repository. */
export interface Tree {
  /** Returns the names in a folder, which are none if the folder is absent. */
  list(folder: string): Promise<string[]>;
  /** Returns undefined if the file is absent. Throws if it can't be read. */
  read(path: string): Promise<Buffer | undefined>;
}

/** The new content of some files, by their paths in the repository. */
export type Files = Map<string, Buffer>;

/** Room for the tables below a board, at their fullest. */
const TABLE_BYTES = 3600;
/** A lower bound, so that a huge board is refused before it is drawn. */
const FEWEST_BYTES_A_CELL = 150;

/**
 * Returns the path of the page that the input `readme` means, in any letter case. A second readme
 * beside the owner's would hide it on GitHub.
 */
export async function findPage(tree: Tree, path: string): Promise<string> {
  const { dir, base } = posix.parse(path);
  const names = await tree.list(dir || '.');
  if (names.includes(base)) return path;
  const sameName = names.find((name) => name.toLowerCase() === base.toLowerCase());
  if (sameName) return posix.join(dir, sameName);
  const hidden = names.find((name) => README.test(name));
  if (hidden && README.test(base)) {
    throw new SetupError(
      `A new ${base} would hide ${hidden} on GitHub. Name another Markdown file in the input "readme", or add ${base} yourself.`,
    );
  }
  return path;
}

/** Returns the cell of the last move. The marks that round off a win do not count. */
function lastMoveOf(game: Game): Place | undefined {
  const move = game
    .moves()
    .findLast(({ verb }) => game.status === 'playing' || (verb !== 'mark' && verb !== 'finish'));
  return move && 'row' in move ? move : undefined;
}

/** Returns the address at which visitors see a page. A profile's readme is shown on the profile. */
function pageUrlOf({ serverUrl, repository, isProfile }: Runner, readme: string): string {
  if (!/^readme\.md$/i.test(readme))
    return `${serverUrl}/${repository}/blob/HEAD/${urlPath(readme)}`;
  return `${serverUrl}/${isProfile ? posix.dirname(repository) : `${repository}#readme`}`;
}

/** The files that a game takes in a repository. */
export class GameFiles {
  private readonly tiles: string;
  readonly site: Site;

  constructor(
    runner: Runner,
    private readonly tree: Tree,
    private readonly save: string,
    /** The result of `findPage`, if there is a readme. */
    private readonly readme: string | undefined,
  ) {
    const { serverUrl, repository } = runner;
    this.tiles = posix.join(posix.dirname(save), 'minesweeper-tiles');
    const tilesUrl = urlPath(posix.relative(posix.dirname(`/${readme}`), `/${this.tiles}`));
    this.site = {
      serverUrl,
      repositoryUrl: `${serverUrl}/${repository}`,
      tilesUrl,
      pageUrl: pageUrlOf(runner, readme ?? ''),
    };
  }

  /**
   * Returns the page with its board, and the board's tiles. Leaves the labels out if they don't
   * fit, and throws if GitHub would cut the page off even so.
   */
  private draw(
    oldPage: Buffer = Buffer.alloc(0),
    view: View,
    scores: Scores,
    spare: number,
    lastMove?: Place,
  ): { page: Buffer; tiles: BoardTile[] } {
    if (view.rows * view.cols * FEWEST_BYTES_A_CELL < MAX_PAGE_BYTES) {
      const cells = cellTiles(view, lastMove);
      for (const rows of [withLabels(cells), cells]) {
        const page = withBoard(oldPage, boardMarkdown(view, rows, scores, this.site));
        if (page.length + spare <= MAX_PAGE_BYTES) return { page, tiles: rows.flat() };
      }
    }
    throw new SetupError(
      `A ${view.rows}x${view.cols} board would take the readme past 500 KiB, where GitHub cuts it off. Ask for a smaller one in the input "new": about 2,000 cells fit.`,
    );
  }

  /** Throws if a board with these options would not fit the readme. Call it before dealing. */
  async checkRoom(options: DealOptions): Promise<void> {
    if (this.readme === undefined) return;
    const page = await this.tree.read(this.readme);
    this.draw(page, largestView(options), { ...NO_SCORES, game: 1000 }, TABLE_BYTES);
  }

  /** Returns the files that a turn changed. A tile is added when a board first shows it. */
  async changedBy(
    { game, scores, subject, isReadOnly }: Turn,
    options: DealOptions,
  ): Promise<Files> {
    const files: Files = new Map();
    if (subject !== undefined) {
      // A game's number matters only to clicks, and to keep a sealed game from repeating a board.
      if (this.readme !== undefined || options.seal || hasScores(game)) writeScores(game, scores);
      const save = Buffer.from(game.toSave());
      if (!(await this.tree.read(this.save))?.equals(save)) files.set(this.save, save);
    }
    if (this.readme !== undefined && !isReadOnly) {
      const oldPage = await this.tree.read(this.readme);
      const { page, tiles } = this.draw(oldPage, game.view(), scores, 0, lastMoveOf(game));
      if (!oldPage?.equals(page)) files.set(this.readme, page);
      const present = new Set(await this.tree.list(this.tiles));
      for (const { file, svg } of tiles)
        if (!present.has(file)) files.set(`${this.tiles}/${file}`, Buffer.from(svg));
    }
    return files;
  }
}
