// Recognises the lines of a board that any release of the action has written. They are all that
// the action may remove from a page, so a line of a released design must stay in these patterns.

const PLAYER = '(?:<a href="[^"]*">@[\\w&#;-]+</a>|[\\w&#;-]+&#91;bot&#93;)';
const ISSUE_LINK = '<a href="[^"]*/issues/new\\?title=minesweeper%3A[^"]*">';
const IMAGE = '<img src="[^"]*\\.svg" width="\\d+"(?: height="30")? align="top" alt="[\\w ,]*">';
const TILES = `(?:${ISSUE_LINK}${IMAGE}</a>|<picture>${IMAGE}</picture>)+`;
const GRID_START = '<table><tr><td nowrap>|<pre>';
const GRID_END = '</td></tr></table>|</pre>';
const ENDING = '&#(?:127942|128165);';
const RESULT = 'Game \\d+ is (?:won|lost)';
const DEED = `${PLAYER} (?:cleared the last safe cell|found a bomb)`;
const NEXT_GAME = `<b>${ISSUE_LINK}&#9654; Start game \\d+</a></b>`;

const whole = (...choices: string[]) => new RegExp(`^(?:${choices.join('|')})$`);
const row = (...cells: string[]) => `\\| ${cells.join(' \\| ')} \\|`;

const SENTENCE = whole(
  `<h3>(?:&#128163; Minesweeper, game \\d+|${ENDING} ${RESULT})</h3>`,
  '<p><b>\\d+ bombs?</b> &middot; <b>\\d+ safe cells?</b> to go<br>Click a blue tile, and submit the issue that opens\\.</p>',
  `<p>(?:${ENDING} <b>${RESULT}</b>(?:: ${DEED})?\\.<br>|${DEED}\\.<br>)?${NEXT_GAME}</p>`,
  '<p>A move takes a moment\\. Refresh this page to see it\\.<br>Games: <b>\\d+ won</b> &middot; <b>\\d+ lost</b></p>',
);

/** A part of a board that takes several lines. A later line counts only after the first. */
interface Part {
  readonly first: RegExp;
  readonly later: RegExp;
  /** The line that ends it. */
  readonly last: RegExp;
}

const PARTS: Part[] = [
  {
    first: whole(`(?:${GRID_START})${TILES}(?:<br>|${GRID_END})?`),
    later: whole(`${TILES}(?:<br>|${GRID_END})?`),
    last: new RegExp(`(?:${GRID_END})$`),
  },
  {
    first: whole(row('Last moves', 'Cell', 'Result')),
    later: whole(
      row(':-+', ':-+:', ':-+'),
      row(PLAYER, '\\d+,\\d+', `(?:cleared \\d+ cells?|${ENDING} (?:won the game|hit a bomb))`),
    ),
    last: /^$/,
  },
  {
    first: whole(row('Top players', '(?:Cells \\| Wins|Wins \\| Cells)', ENDING)),
    later: whole(row(':-+', '-+:', '-+:', '-+:'), row(PLAYER, '\\d+', '\\d+', '\\d+')),
    last: /^$/,
  },
];

const OPEN = '<div align="center">';
const CLOSE = '</div>';

/** A formatter may have padded the tables. */
const tidied = (line: string) => line.trim().replace(/ +/g, ' ');

/** Returns whether a board could hold a line, wherever the line stands. */
export function looksLikeBoard(line: string): boolean {
  const text = tidied(line);
  return (
    [OPEN, CLOSE].includes(text) ||
    SENTENCE.test(text) ||
    PARTS.some(({ first, later }) => first.test(text) || later.test(text))
  );
}

/** Returns, for each line, whether it belongs to a board. The owner's lines may stand among them. */
export function findBoardLines(lines: readonly string[]): boolean[] {
  const texts = lines.map(tidied);
  let part: Part | undefined;
  const isOurs = texts.map((text) => {
    const started = PARTS.find(({ first }) => first.test(text));
    part = started ?? part;
    const isOwn = Boolean(started || part?.later.test(text) || SENTENCE.test(text));
    if (part?.last.test(text)) part = undefined;
    return isOwn;
  });
  // Anyone may write a `div`. Ours opens just before a line of ours, and goes with its closing tag.
  const openings: number[] = [];
  for (const [at, text] of texts.entries()) {
    for (const [tag] of text.matchAll(/<\/?div\b/gi)) {
      if (tag[1] !== '/') openings.push(at);
      const opening = tag[1] === '/' ? openings.pop() : undefined;
      if (opening === undefined || texts[opening] !== OPEN || text !== CLOSE) continue;
      if (texts[opening + 1] === '' && isOurs[opening + 2] && texts[opening + 2].startsWith('<h3>'))
        for (const line of [opening, at]) isOurs[line] = true;
    }
  }
  // An empty line follows each of our paragraphs.
  return isOurs.map((isOwn, at) => isOwn || (texts[at] === '' && isOurs[at - 1] === true));
}

/** Returns the indexes of the lines of each board on a page. A board runs from its heading's `div`. */
export function findBoards(lines: readonly string[]): number[][] {
  const boards: number[][] = [];
  let board: number[] | undefined;
  let isClosed = false;
  for (const [at, isOurs] of findBoardLines(lines).entries()) {
    const text = tidied(lines[at]);
    if (isOurs && (text === OPEN || (!board && text.startsWith('<h3>')))) {
      board = [];
      boards.push(board);
    } else if (isClosed && text !== '') board = undefined;
    if (isOurs) board?.push(at);
    isClosed = board !== undefined && isOurs && (text === CLOSE || (isClosed && text === ''));
  }
  return boards;
}
