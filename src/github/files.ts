import { posix } from 'node:path';
import type { Place } from '../engine/grid.ts';
import { blankPosition } from '../engine/position.ts';
import { type View, viewOfPosition } from '../engine/view.ts';
import type { Game } from '../game/game.ts';
import { type DealOptions, makeRecipe } from '../game/new-game.ts';
import { type Site, urlPath } from './issues.ts';
import { withBoard } from './page.ts';
import { boardMarkdown } from './readme-board.ts';
import type { BoardTile } from './readme-tiles.ts';
import { cellTiles, withLabels } from './readme-tiles.ts';
import { type Runner, SetupError } from './runner.ts';
import { hasScores, NO_SCORES, type Scores, writeScores } from './scores.ts';
import type { Turn } from './turn.ts';

/** GitHub cuts a README off here. */
const MAX_PAGE_BYTES = 500 * 1024;
/** `README` or `readme.md`. */
const README = /^readme(\.\w+)?$/i;
/** GitHub's front page shows the README of the first of these folders that has one. */
const FRONT_FOLDERS = ['.github', '.', 'docs'];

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

/** The Markdown file that holds the board. */
export interface Page {
  readonly path: string;
  /** Whether GitHub shows it on the repository's front page. */
  readonly isFront: boolean;
  /** The README that GitHub shows there in place of this one, which is the root's. */
  readonly hiddenBy?: string;
}

interface DrawnPage {
  readonly page: Buffer;
  /** The pictures that its board shows. */
  readonly tiles: BoardTile[];
}

/** Lists the READMEs of some folders. */
async function readmesIn(tree: Tree, folders: readonly string[]): Promise<string[]> {
  const paths: string[] = [];
  for (const folder of folders) {
    const names = (await tree.list(folder)).filter((name) => README.test(name));
    paths.push(...names.map((name) => posix.join(folder, name)));
  }
  return paths;
}

/**
 * Finds the page that the input `readme` means, in any letter case. Throws if it is a new README
 * that would hide one of the owner's on GitHub.
 */
export async function findPage(tree: Tree, given: string): Promise<Page> {
  const folder = posix.dirname(given);
  const base = posix.basename(given);
  const names = await tree.list(folder);
  const name = names.includes(base)
    ? base
    : names.find((name) => name.toLowerCase() === base.toLowerCase());
  const path = posix.join(folder, name ?? base);
  if (!README.test(base)) return { path, isFront: false };
  const rank = FRONT_FOLDERS.indexOf(folder);
  // A new README hides any other in its own folder, and those in the front folders after it.
  const laterFolders = rank < 0 ? [folder] : FRONT_FOLDERS.slice(rank);
  const [hidden] = name ? [] : await readmesIn(tree, laterFolders);
  if (hidden) {
    throw new SetupError(
      `A new ${path} would hide ${hidden} on GitHub. Name that or another Markdown file in the input "readme", or add ${path} yourself.`,
    );
  }
  const [shown] = await readmesIn(tree, FRONT_FOLDERS.slice(0, Math.max(rank, 0)));
  return { path, isFront: rank >= 0 && !shown, hiddenBy: folder === '.' ? shown : undefined };
}

/** Returns the view with the longest Markdown for these options, in which every cell is a link. */
function largestView(options: DealOptions): View {
  const { settings } = makeRecipe(options);
  return viewOfPosition(blankPosition(settings, settings.bombs, 'any'), 0);
}

/** Returns the cell of the last move. The marks that round off a win do not count. */
function findLastMove(game: Game): Place | undefined {
  const move = game
    .history()
    .findLast(({ verb }) => game.status === 'playing' || (verb !== 'mark' && verb !== 'finish'));
  return move && 'row' in move ? move : undefined;
}

/** Returns the address at which visitors see a page of a branch. */
function buildPageUrl(runner: Runner, ref: string, page: Page): string {
  const { serverUrl, repository, isProfile, defaultRef = runner.ref } = runner;
  const branch = ref === defaultRef ? 'HEAD' : ref.replace('refs/heads/', '');
  if (ref === defaultRef && isProfile && /^readme\.md$/i.test(page.path))
    return `${serverUrl}/${posix.dirname(repository)}`;
  if (ref === defaultRef && page.isFront) return `${serverUrl}/${repository}#readme`;
  return `${serverUrl}/${repository}/blob/${urlPath(branch)}/${urlPath(page.path)}`;
}

/** The files that a game takes in a repository. */
export class GameFiles {
  private readonly tiles: string;
  readonly site: Site;

  constructor(
    runner: Runner,
    private readonly tree: Tree,
    ref: string,
    private readonly save: string,
    readonly page: Page | undefined,
  ) {
    const { serverUrl, repository } = runner;
    this.tiles = posix.join(posix.dirname(save), 'minesweeper-tiles');
    const tilesUrl = urlPath(posix.relative(posix.dirname(`/${page?.path}`), `/${this.tiles}`));
    this.site = {
      serverUrl,
      repositoryUrl: `${serverUrl}/${repository}`,
      tilesUrl,
      pageUrl: page ? buildPageUrl(runner, ref, page) : '',
    };
  }

  /**
   * Returns the page with its board, and the board's tiles. Leaves the labels out if they don't
   * fit, and throws if GitHub would cut the page off even so.
   */
  private draw(
    old: Buffer | undefined,
    view: View,
    scores: Scores,
    spare: number,
    last?: Place,
  ): DrawnPage {
    if (view.rows * view.cols * FEWEST_BYTES_A_CELL < MAX_PAGE_BYTES) {
      const cells = cellTiles(view, last);
      for (const rows of [withLabels(cells), cells]) {
        const page = withBoard(old ?? Buffer.of(), boardMarkdown(view, rows, scores, this.site));
        if (page.length + spare <= MAX_PAGE_BYTES) return { page, tiles: rows.flat() };
      }
    }
    throw new SetupError(
      `A ${view.rows}x${view.cols} board would take the readme past 500 KiB, where GitHub cuts it off. Ask for a smaller one in the input "new": about 2,000 cells fit.`,
    );
  }

  /**
   * Throws if the saved board, or a new one, could outgrow the readme. Call it before playing, since
   * a refusal after a clear would tell how the clear went.
   */
  async checkRoom(options: DealOptions, saved: Game | undefined): Promise<void> {
    if (!this.page) return;
    const page = await this.tree.read(this.page.path);
    const views = [largestView(options), ...(saved?.status === 'playing' ? [saved.view()] : [])];
    for (const view of views) this.draw(page, view, { ...NO_SCORES, game: 1000 }, TABLE_BYTES);
  }

  /** Returns the files that a turn changed. A tile is added when a board first shows it. */
  async changedBy(turn: Turn, options: DealOptions): Promise<Files> {
    const { game, scores, subject, isReadOnly } = turn;
    const files: Files = new Map();
    if (subject !== undefined) {
      // The scores matter only to clicks, and to keep a board from being dealt twice.
      if (this.page || options.seal || scores.seeds || hasScores(game)) writeScores(game, scores);
      const save = Buffer.from(game.toSave());
      if (!(await this.tree.read(this.save))?.equals(save)) files.set(this.save, save);
    }
    if (this.page && !isReadOnly) {
      const oldPage = await this.tree.read(this.page.path);
      const { page, tiles } = this.draw(oldPage, game.view(), scores, 0, findLastMove(game));
      if (!oldPage?.equals(page)) files.set(this.page.path, page);
      const present = new Set(await this.tree.list(this.tiles));
      for (const { file, svg } of tiles)
        if (!present.has(file)) files.set(`${this.tiles}/${file}`, Buffer.from(svg));
    }
    return files;
  }
}
