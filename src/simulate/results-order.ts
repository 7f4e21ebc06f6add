import { appendFileSync } from 'node:fs';
import { gamesIn } from './results-lines.ts';

// Puts a bot's results in order by a merge sort, in memory that does not grow with the file.

/** How many characters of lines are sorted in memory at a time. */
const WINDOW_LENGTH = 1 << 17;

/** A line, with no more of its game than the order needs. */
interface Entry {
  readonly game: number;
  readonly hasFailed: boolean;
  readonly text: string;
}

/** A scratch file of lines in order. */
interface Pile {
  readonly path: string;
  lastGame: number;
}

function* entriesIn(path: string): Generator<Entry> {
  for (const { played, text } of gamesIn(path))
    yield { game: played.game, hasFailed: played.failed === true, text: `${text}\n` };
}

function byGame(first: Entry, second: Entry): number {
  return first.game - second.game;
}

/**
 * Splits a file into sorted lists. Whenever the window is full, its earlier half goes on the first pile
 * that it can follow. Most lines are near their place, so there are few piles.
 */
function sortedLists(path: string, newScratchPath: () => string): Iterable<Entry>[] {
  const piles: Pile[] = [];
  const window: Entry[] = [];
  let length = 0;
  for (const entry of entriesIn(path)) {
    window.push(entry);
    length += entry.text.length;
    if (length < WINDOW_LENGTH) continue;
    const earlier = window.sort(byGame).splice(0, Math.ceil(window.length / 2));
    let pile = piles.find(({ lastGame }) => lastGame <= earlier[0].game);
    if (!pile) {
      pile = { path: newScratchPath(), lastGame: 0 };
      piles.push(pile);
    }
    const text = earlier.map((line) => line.text).join('');
    appendFileSync(pile.path, text, { mode: 0o600 });
    pile.lastGame = earlier[earlier.length - 1].game;
    length -= text.length;
  }
  return [...piles.map((pile) => entriesIn(pile.path)), window.sort(byGame)];
}

function* merged(lists: Iterable<Entry>[]): Generator<Entry> {
  if (lists.length === 1) return yield* lists[0];
  const half = lists.length >> 1;
  const later = merged(lists.slice(half));
  let next = later.next();
  for (const entry of merged(lists.slice(0, half))) {
    for (; !next.done && next.value.game < entry.game; next = later.next()) yield next.value;
    yield entry;
  }
  for (; !next.done; next = later.next()) yield next.value;
}

/** Yields a file's lines in the order of their games. A failure gives way to another line of its game. */
export function* linesInOrder(path: string, newScratchPath: () => string): Generator<string> {
  let held: Entry | undefined;
  for (const entry of merged(sortedLists(path, newScratchPath))) {
    if (held?.game === entry.game && entry.hasFailed && !held.hasFailed) continue;
    if (held && !(held.game === entry.game && held.hasFailed)) yield held.text;
    held = entry;
  }
  if (held) yield held.text;
}
