// Recognises the lines of a board that any release of the action has written. They are all that
// the action may remove from a page, so a line of a released design must stay in these patterns.
// `readme-board.ts` writes today's design, and `test/fixtures/readme/` has the earlier ones.

/** `<a href="https://github.com/ann">@ann</a>`, or an app's name such as `helper[bot]`, escaped. */
const PLAYER = '(?:<a href="[^"]*">@[\\w&#;-]+</a>|[\\w&#;-]+&#91;bot&#93;)';
/** `<a href="https://github.com/ann/game/issues/new?title=minesweeper%3A+start+game+2">`. */
const ISSUE_LINK = '<a href="[^"]*/issues/new\\?title=minesweeper%3A[^"]*">';
/** `<img src="tiles/1.svg" width="28" align="top" alt="1">`. */
const IMAGE = '<img src="[^"]*\\.svg" width="\\d+"(?: height="30")? align="top" alt="[\\w ,]*">';
/** A row of images, each in a link or in a `picture`. */
const TILES = `(?:${ISSUE_LINK}${IMAGE}</a>|<picture>${IMAGE}</picture>)+`;
const GRID_START = '<table><tr><td nowrap>|<pre>';
const GRID_END = '</td></tr></table>|</pre>';
/** The emoji of a trophy, or of an explosion. */
const ENDING = '&#(?:127942|128165);';
const RESULT = 'Game \\d+ is (?:won|lost)';
const DEED = `${PLAYER} (?:cleared the last safe cell|found a bomb)`;
/** A link that reads `▶ Start game 2`. */
const NEXT_GAME = `<b>${ISSUE_LINK}&#9654; Start game \\d+</a></b>`;

const OPEN = '<div align="center">';
const CLOSE = '</div>';

/** Returns a pattern for a whole line that is one of some choices. */
function wholeLine(...choices: string[]): RegExp {
  return new RegExp(`^(?:${choices.join('|')})$`);
}

/** Returns the pattern of a table's row: `| a | b |`. */
function tableRow(...cells: string[]): string {
  return `\\| ${cells.join(' \\| ')} \\|`;
}

/** The lines that stand alone. */
const SENTENCE = wholeLine(
  // 💣 Minesweeper, game 3
  `<h3>(?:&#128163; Minesweeper, game \\d+|${ENDING} ${RESULT})</h3>`,
  // 10 bombs · 71 safe cells to go
  '<p><b>\\d+ bombs?</b> &middot; <b>\\d+ safe cells?</b> to go<br>Click a blue tile, and submit the issue that opens\\.</p>',
  // 💥 Game 3 is lost: @ann found a bomb. ▶ Start game 4
  `<p>(?:${ENDING} <b>${RESULT}</b>(?:: ${DEED})?\\.<br>|${DEED}\\.<br>)?${NEXT_GAME}</p>`,
  // A move takes a moment. ... Games: 2 won · 1 lost
  '<p>A move takes a moment\\. Refresh this page to see it\\.<br>Games: <b>\\d+ won</b> &middot; <b>\\d+ lost</b></p>',
);

/** A piece of a board that takes several lines. A later line counts only after the first. */
interface Section {
  readonly first: RegExp;
  readonly later: RegExp;
  /** The line that ends it. */
  readonly last: RegExp;
}

const GRID: Section = {
  first: wholeLine(`(?:${GRID_START})${TILES}(?:<br>|${GRID_END})?`),
  later: wholeLine(`${TILES}(?:<br>|${GRID_END})?`),
  last: new RegExp(`(?:${GRID_END})$`),
};

/** A table with rows such as `| @ann | 4,4 | cleared 12 cells |`. */
const LAST_MOVES: Section = {
  first: wholeLine(tableRow('Last moves', 'Cell', 'Result')),
  later: wholeLine(
    tableRow(':-+', ':-+:', ':-+'),
    tableRow(PLAYER, '\\d+,\\d+', `(?:cleared \\d+ cells?|${ENDING} (?:won the game|hit a bomb))`),
  ),
  last: /^$/,
};

/** A table with rows such as `| @ann | 120 | 1 | 0 |`. */
const TOP_PLAYERS: Section = {
  first: wholeLine(tableRow('Top players', '(?:Cells \\| Wins|Wins \\| Cells)', ENDING)),
  later: wholeLine(tableRow(':-+', '-+:', '-+:', '-+:'), tableRow(PLAYER, '\\d+', '\\d+', '\\d+')),
  last: /^$/,
};

const SECTIONS = [GRID, LAST_MOVES, TOP_PLAYERS];

/** A formatter may have padded the tables. */
function tidied(line: string): string {
  return line.trim().replace(/ +/g, ' ');
}

/** Returns whether a board could hold a line, wherever the line stands. */
export function looksLikeBoard(line: string): boolean {
  const text = tidied(line);
  if (text === OPEN || text === CLOSE || SENTENCE.test(text)) return true;
  return SECTIONS.some(({ first, later }) => first.test(text) || later.test(text));
}

/** Returns, for each line, whether it is one of our sentences or lies in one of our sections. */
function findContent(texts: readonly string[]): boolean[] {
  let section: Section | undefined;
  return texts.map((text) => {
    const started = SECTIONS.find(({ first }) => first.test(text));
    section = started ?? section;
    const isInSection = started !== undefined || section?.later.test(text) === true;
    if (section?.last.test(text)) section = undefined;
    return isInSection || SENTENCE.test(text);
  });
}

/** Returns the line of each `<div`, with that of the `</div` that closes it. */
function findDivs(texts: readonly string[]): [opening: number, closing: number][] {
  const divs: [number, number][] = [];
  const unclosed: number[] = [];
  for (const [at, text] of texts.entries()) {
    for (const [tag] of text.matchAll(/<\/?div\b/gi)) {
      if (!tag.startsWith('</')) unclosed.push(at);
      else if (unclosed.length > 0) divs.push([unclosed.pop() as number, at]);
    }
  }
  return divs;
}

/** Returns, for each line, whether it belongs to a board. The owner's lines may stand among them. */
export function findBoardLines(lines: readonly string[]): boolean[] {
  const texts = lines.map(tidied);
  const isOurs = findContent(texts);
  // Anyone may write a `div`. Ours has its tags on lines of their own, and begins with our heading.
  for (const [opening, closing] of findDivs(texts)) {
    const hasOurTags = texts[opening] === OPEN && texts[closing] === CLOSE;
    const heading = opening + 2;
    const hasOurHeading = isOurs[heading] && texts[heading].startsWith('<h3>');
    if (!hasOurTags || texts[opening + 1] !== '' || !hasOurHeading) continue;
    isOurs[opening] = true;
    isOurs[closing] = true;
  }
  // An empty line follows each of our paragraphs.
  return isOurs.map((isOwn, at) => isOwn || (texts[at] === '' && isOurs[at - 1] === true));
}

/**
 * Returns the indexes of the lines of each board on a page. A board begins at our `div`, or at our
 * heading if the owner removed that. It ends with the `div` and the empty line after it.
 */
export function findBoards(lines: readonly string[]): number[][] {
  const boards: number[][] = [];
  let board: number[] | undefined;
  let isClosed = false;
  for (const [at, isOurs] of findBoardLines(lines).entries()) {
    const text = tidied(lines[at]);
    const isStart = isOurs && (text === OPEN || (!board && text.startsWith('<h3>')));
    if (isStart) {
      board = [];
      boards.push(board);
    } else if (isClosed && text !== '') {
      board = undefined;
    }
    if (isOurs) board?.push(at);
    const isEnd: boolean = text === CLOSE || (isClosed && text === '');
    isClosed = board !== undefined && isOurs && isEnd;
  }
  return boards;
}
