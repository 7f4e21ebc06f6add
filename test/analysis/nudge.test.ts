import fc from 'fast-check';
import { expect, test } from 'vitest';
import { examinePosition } from '../../src/analysis/given-position.ts';
import { nudgeTowards } from '../../src/analysis/nudge.ts';
import { hint, makeSave, nudge, odds, run } from '../../src/index.ts';
import { bruteOdds, neighbourLists } from '../helpers/brute-force.ts';
import { cliOn, newCli } from '../helpers/cli.ts';
import { dealt, positionIn } from '../helpers/games.ts';
import { smallPositions } from '../helpers/positions.ts';

const FORMATS = ['text', 'grid', 'cells', 'markdown', 'emoji', 'svg', 'json'];
const nameOf = ({ row, col }) => `${row},${col}`;

/** Yields a game before each move that `hint` makes in it. */
function* turnsOf(game) {
  while (game.status === 'playing') {
    yield game;
    const { action, row, col } = hint(game.view());
    game[action](row, col);
  }
}

test('it circles the numbers of the hint, and says so only where a move is proved', () => {
  const kinds = new Set();
  for (let seed = 0; seed < 40; seed++) {
    for (const game of turnsOf(dealt({ rows: 7, cols: 7, bombs: 11 }, seed))) {
      const { proof, because } = hint(game.view());
      const found = nudge(game.view());
      expect(found).toEqual({
        proved: proof.length > 0,
        numbers: because.toSorted(
          (first, second) => first.row - second.row || first.col - second.col,
        ),
        usesCount: proof.some((step) => step.usesCount),
      });
      kinds.add(`${found.proved} ${found.usesCount}`);
    }
  }
  expect(kinds.size).toBe(3);
});

test('on a part with marks, its numbers alone prove a move, and it misses none', () => {
  let proved = 0;
  for (let seed = 0; seed < 25; seed++) {
    for (const game of turnsOf(dealt('beginner', seed))) {
      const playerGrid = game
        .view()
        .playerGrid.slice(2, 7)
        .map((row) => row.slice(1, 7));
      const hasMove = odds({ playerGrid }).odds.some((chances, row) =>
        chances.some(
          (chance, col) => chance === 0 || (chance === 1 && playerGrid[row][col] !== 'M'),
        ),
      );
      const found = nudge({ playerGrid });
      expect(found.proved, playerGrid.join('/')).toBe(hasMove);
      expect(found.numbers.length > 0).toBe(hasMove);
      for (const { row, col } of found.numbers) expect(playerGrid[row][col]).toMatch(/[ 1-8]/);
      if (hasMove) proved++;
    }
  }
  expect(proved).toBeGreaterThan(50);
});

test('no format names or draws a hidden cell, or tells a clear from a mark', async () => {
  const cli = newCli();
  for (const game of turnsOf(dealt({ rows: 6, cols: 6, bombs: 8 }, 3, { logic: 'hard' }))) {
    cli.file('game.json', makeSave(game));
    const { playerGrid } = game.view();
    const circled = nudge(game.view()).numbers.map(nameOf);
    for (const format of FORMATS) {
      const { code, out, err } = await cli(`hint --nudge -f ${format}`);
      const words =
        {
          json: JSON.parse(format === 'json' ? out : '{}').message,
          svg: out.replace(/<style.*<\/style>|<[^>]*>/gs, ' '),
        }[format] ?? out + err;
      expect([
        code,
        words.match(/\d+,\d+/g)?.filter((name) => !circled.includes(name)) ?? [],
      ]).toEqual([0, []]);
      expect(words).not.toMatch(/\b(clear|mark|safe|is a bomb)\b|\?|❓/i);
      if (format === 'svg') expect(out).not.toMatch(/tile-(hint|group)/);
      if (format === 'json') expect(JSON.parse(out)).not.toHaveProperty('hint');
      if (format !== 'text') continue;
      const rows = out.match(/(?<=\|).*(?=\|)/g).map((row) => row.replace(/.(.)./g, '$1'));
      expect(rows).toEqual(playerGrid);
    }
  }
});

test('it leaves out the steps that only prove marks right, and those after the first move', () => {
  const { position } = examinePosition(
    { playerGrid: ['1M1o1o'], bombs: 2 },
    'clears first',
  ).analyst;
  const at = (col) => [{ row: 0, col }];
  const proof = [
    { numbers: at(0), safe: [], bombs: at(1), usesCount: true },
    { numbers: at(2), safe: at(3), bombs: [], usesCount: false },
    { numbers: at(4), safe: [], bombs: at(5), usesCount: true },
  ];
  expect(nudgeTowards(position, proof, () => true)).toEqual({
    proved: true,
    numbers: at(2),
    usesCount: false,
  });
});

test('it works as the look of a script, and on a pasted position, which may be a nudge itself', async () => {
  const cli = await cliOn('..x/.../x..');
  const { nudge: looked } = await cli.json('run', { input: 'clear 0 0; HINT --nudge' });
  expect(looked).toEqual((await cli.json('hint --nudge')).nudge);
  for (const format of ['text', 'markdown', 'emoji']) {
    const input = (await cli(`hint --nudge -f ${format}`)).out;
    expect((await cli.json('hint --nudge --position -', { input })).nudge).toEqual(looked);
  }
  expect((await cli.json('hint --nudge 0 2')).error.code).toBe('usage');
  expect((await cli.json('run', { input: 'hint 0 2 --nudge' })).error.code).toBe('bad-script');
});

/** Whether some numbers alone, with no mark trusted, prove a safe cell or a bomb that has no mark. */
function provesAMove({ playerGrid, rows, cols }, numbers) {
  const symbols = playerGrid.join('');
  const around = neighbourLists({ rows, cols });
  const clues = numbers.map(({ row, col }) => row * cols + col);
  const cells = [...new Set(clues.flatMap((clue) => around[clue]))].filter((cell) =>
    'oM'.includes(symbols[cell]),
  );
  const layouts = Array.from({ length: 2 ** cells.length }, (_, bits) =>
    cells.filter((_, at) => bits & (1 << at)),
  ).filter((bombs) =>
    clues.every(
      (clue) =>
        around[clue].filter((near) => bombs.includes(near)).length === Number(symbols[clue]),
    ),
  );
  return cells.some((cell) => {
    const times = layouts.filter((bombs) => bombs.includes(cell)).length;
    return times === 0 || (times === layouts.length && symbols[cell] === 'o');
  });
}

test('it says so if a mark is proved wrong, and warns of each doubtful mark that could mislead', () => {
  const seen = new Set();
  const property = fc.property(smallPositions(14), fc.boolean(), (game, isPart) => {
    const view = game.view();
    fc.pre(view.status === 'playing' && !view.firstClear);
    const asked = isPart ? { playerGrid: view.playerGrid } : view;
    const chances = isPart ? odds(asked).odds.flat() : bruteOdds(positionIn(game));
    const marks = [...view.playerGrid.join('')].flatMap((symbol, cell) => {
      const place = { row: Math.floor(cell / view.cols), col: cell % view.cols };
      return symbol === 'M' ? { ...place, chance: chances[cell] } : [];
    });
    const { numbers, usesCount, wrongMark = false, marksAside = false } = nudge(asked);
    const isRead = (mark) =>
      usesCount ||
      numbers.some(({ row, col }) => Math.abs(row - mark.row) < 2 && Math.abs(col - mark.col) < 2);
    const lacksMark =
      chances.filter((chance) => chance === 1).length >
      marks.filter(({ chance }) => chance === 1).length;
    const hasRunOut = !isPart && view.remainingBombs === 0 && lacksMark;
    expect([wrongMark, marksAside]).toEqual([
      marks.some(({ chance }) => chance === 0),
      (marksAside && hasRunOut) ||
        marks.some((mark) => mark.chance === 0 || (mark.chance < 1 && isRead(mark))),
    ]);
    seen.add(`${isPart} ${wrongMark} ${marksAside}`);
    if (isPart) return;
    if (hasRunOut) expect(numbers.length > 0 || usesCount).toBe(true);
    if (marksAside && !usesCount) expect(provesAMove(view, numbers)).toBe(true);
    const { message } = JSON.parse(run(game, 'hint --nudge', { format: 'json' }).output);
    expect([/wrong/.test(message), /aside/.test(message)]).toEqual([wrongMark, marksAside]);
    expect(message.match(/\d+,\d+/g) ?? []).toEqual(numbers.map(nameOf));
  });
  fc.assert(property, { numRuns: 1500 });
  expect(seen.size).toBe(6);
});

test('a wrong mark that seems to satisfy a number is told of before the chord, and named after it', async () => {
  const cli = newCli();
  await cli('new beginner --logic easy --seed s1');
  expect((await cli.json('hint --nudge')).message).not.toMatch(/count/);
  await cli('mark 7 1');
  expect(await cli.json('hint --nudge')).toMatchObject({
    nudge: { wrongMark: true },
    message: expect.stringMatching(/^A mark is wrong/),
  });
  expect((await cli.json('chord 6 2')).status).toBe('lost');
  expect(await cli.json('review')).toMatchObject({
    review: { wrongMarks: [{ row: 7, col: 1 }] },
    message: expect.stringContaining('the mark at 7,1, which was wrong'),
  });
});

test('with no mark left for a proved bomb, a nudge, a hint and auto all doubt the marks', async () => {
  const cli = newCli();
  await cli('new beginner --seed n11-712');
  const marks = 'mark 0,4 0,5 8,8 0,3 7,7 1,5 2,4 0,0 7,8 4,0';
  await cli('run', { input: `clear 4 4; ${marks}; clear 0,2 8,7 1,4` });
  expect((await cli.json('hint --nudge')).nudge).toMatchObject({ proved: true, marksAside: true });
  for (const words of ['hint --nudge', 'hint', 'auto --logic easy'])
    expect((await cli.json(words)).message).toContain("marks can't all be right");
});
