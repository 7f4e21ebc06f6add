import { posix } from 'node:path';
import type { View } from '../engine/view.ts';
import type { DealOptions } from '../game/new-game.ts';
import type { Site } from './issues.ts';
import { urlPath } from './issues.ts';
import { withBoard } from './page.ts';
import { boardMarkdown, tileFiles } from './readme-board.ts';
import type { Runner } from './runner.ts';
import { SetupError } from './runner.ts';
import { hasScores, type Scores, writeScores } from './scores.ts';
import type { Turn } from './turn.ts';
import { largestView } from './turn.ts';

/** GitHub cuts a README off here. */
const MAX_PAGE_BYTES = 500 * 1024;
const README = /^readme(\.\w+)?$/i;

/** The files of a commit or of the workspace, by their paths in the repository. */
export interface Tree {
  /** Returns the names in a folder, which are none if the folder is absent. */
  list(folder: string): string[];
  /** Returns undefined if the file is absent. Throws if it can't be read. */
  read(path: string): Buffer | undefined;
}

/** The new content of some files, by their paths in the repository. */
export type Files = Map<string, Buffer>;

/** Room for the tables below a board, at their fullest. */
const TABLE_BYTES = 4000;
/** A lower bound, so that a huge board is refused before it is drawn. */
const FEWEST_BYTES_A_CELL = 150;

/**
 * Returns the path of the page that the input `readme` means, in any letter case. A second readme
 * beside the owner's would hide it on GitHub.
 */
function findPage(tree: Tree, path: string): string {
  const { dir, base } = posix.parse(path);
  const names = tree.list(dir || '.');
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

/** The files that a game takes in a repository. */
export class GameFiles {
  private readonly tiles: string;
  readonly readme: string | undefined;
  readonly site: Site;

  constructor(
    { serverUrl, repository }: Runner,
    private readonly tree: Tree,
    private readonly save: string,
    readme: string | undefined,
  ) {
    this.readme = readme && findPage(tree, readme);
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
  checkRoom(options: DealOptions): void {
    if (this.readme === undefined) return;
    this.pageWith(
      largestView(options),
      { game: 1000, moves: [], players: [] },
      this.tree.read(this.readme),
      TABLE_BYTES,
    );
  }

  /** Returns the files that a turn changed. */
  changedBy({ game, scores, subject, isReadOnly }: Turn, options: DealOptions): Files {
    const { read } = this.tree;
    const files: Files = new Map();
    if (isReadOnly) return files;
    if (subject !== undefined) {
      // The number of a game matters only to clicks, and to keep a sealed one from repeating a
      // board.
      if (this.readme !== undefined || options.seal || hasScores(game)) writeScores(game, scores);
      files.set(this.save, Buffer.from(game.toSave()));
    }
    if (this.readme !== undefined) {
      files.set(this.readme, this.pageWith(game.view(), scores, read(this.readme), 0));
      for (const [name, svg] of tileFiles()) files.set(`${this.tiles}/${name}`, Buffer.from(svg));
    }
    return new Map([...files].filter(([path, bytes]) => !read(path)?.equals(bytes)));
  }
}
