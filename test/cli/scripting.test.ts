import { describe, expect, test } from 'vitest';
import { FORMATS } from '../../src/render/render.ts';
import { cliOn, newCli } from '../helpers/cli.ts';

const WIN = 'clear 0 0\n# the far side\nclear 0 2\nmark 0 1\nfinish\n';
const objectsIn = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe('run', () => {
  test('plays a file or standard input', async () => {
    const cli = await cliOn('.x.');
    expect((await cli.json(`run ${cli.file('moves.txt', WIN)}`)).status).toBe('won');
    await cli('reset --same');
    expect((await cli.json('run', { input: WIN })).status).toBe('won');
  });

  test.each([
    ['clear 0 0\n\nmark 0 0', 1, /Line 3: 0,0 is already clear/],
    ['clear 0 0\nclear 5 5', 2, /Line 2: Cell 5,5 is off the board/],
    ['clear 0 1\njump', 2, /Line 2: Expected move/],
  ])('%j changes and prints nothing', async (input, code, message) => {
    const cli = await cliOn('.x.');
    const before = cli.saved();
    expect(await cli('run --trace', { input })).toMatchObject({
      code,
      out: '',
      err: expect.stringMatching(message),
    });
    expect(cli.saved()).toBe(before);
  });

  test.each([
    ['text', 'out'],
    ['json', 'out'],
    ['grid', 'err'],
  ])('saves a loss, and notes the skipped lines in %s', async (format, stream) => {
    const cli = await cliOn('.x.');
    const result = await cli(`run -f ${format}`, {
      input: 'clear 0 1\nundo\nclear 0 0',
      env: { COLUMNS: '200' },
    });
    expect([result.code, result[stream]]).toEqual([
      0,
      expect.stringContaining('Line 1 lost the game. Skipped 2 lines'),
    ]);
    expect((await cli('status')).out).toBe('lost\n');
  });

  test('can begin by undoing a loss', async () => {
    const cli = await cliOn('.x.', 'clear 0 1');
    expect((await cli.json('run', { input: `move d\nundo\n${WIN}` })).status).toBe('won');
  });

  test('--trace prints a board a line', async () => {
    const cli = await cliOn('.x.');
    const { out } = await cli('run --trace --json', { input: WIN });
    expect(objectsIn(out).map(({ playerGrid }) => playerGrid[0])).toEqual([
      '1oo',
      '1o1',
      '1M1',
      '1M1',
    ]);
    await cli('reset --same');
    expect((await cli('run --trace', { input: WIN })).out.match(/^> .*/gm)).toEqual([
      '> line 1: clear 0 0',
      '> line 3: clear 0 2',
      '> line 4: mark 0 1',
      '> line 5: finish',
    ]);
  });

  test.each(['show', 'hint', 'odds', 'odds 0,2 1,2', 'review'])(
    'ending in "%s" prints what that command does, in every format',
    async (look) => {
      for (const format of FORMATS) {
        const cli = await cliOn('.../..x');
        const result = await cli(`run -f ${format}`, { input: `clear 0 0; ${look}` });
        expect(result).toEqual(await cli(`${look} -f ${format}`));
        expect(await cli.grid()).toBe('01o/01o');
      }
    },
  );

  test.each(['hint', 'odds 0 0'])(
    'prints a closing "%s" as show once the moves end the game',
    async (look) => {
      const cli = await cliOn('.x.');
      const { code, out, err } = await cli('run', { input: `clear 0 1; clear 0 0; ${look}` });
      expect({ code, out }).toEqual({ code: 0, out: (await cli('show')).out });
      expect(out).toContain('YOU LOST');
      expect(err).toMatch(/Line 1, part 1 lost the game. Skipped 1 line /);
      expect((await cli.json('run', { input: look })).error.code).toBe('game-over');
    },
  );

  test('saves nothing if its closing look would fail', async () => {
    const cli = await cliOn('.x.');
    expect((await cli.json('run', { input: 'clear 0 0; odds 9 9' })).error.code).toBe('off-board');
    expect(await cli.grid()).toBe('ooo');
    cli.file('game.json', '{"version":1,"answerGrid":[".x."],"playerGrid":["1oo"]}');
    expect((await cli.json('run', { input: 'mark 0 1; review' })).error.code).toBe(
      'history-mismatch',
    );
    expect(await cli.grid()).toBe('1oo');
  });

  test('with only a look writes nothing, and with a piped save prints the look', async () => {
    const cli = newCli();
    const save = '{"version":1,"answerGrid":[".x."],"playerGrid":["1oo"]}';
    cli.file('game.json', save);
    expect((await cli.json('run', { input: '# what now?\nHINT;' })).hint.action).toBe('mark');
    expect(cli.saved()).toBe(save);
    const piped = (script) =>
      cli(['run', cli.file('script', script), '-s', '-', '-f', 'grid'], { input: save });
    expect((await piped('show')).out).toBe('1oo\n');
    expect(await piped('mark 0 1; show')).toMatchObject({
      out: expect.stringContaining('"1Mo"'),
      err: '1Mo\n',
    });
  });

  test('may begin with reset, which a later refusal takes back', async () => {
    const cli = await cliOn('.x.', 'clear 0 1');
    expect((await cli('run', { input: 'reset; clear 9 9' })).code).toBe(2);
    expect((await cli('status')).out).toBe('lost\n');
    expect(
      (await cli.json('run', { input: 'reset --same; clear 0,0 0,2; mark --rest; finish' })).status,
    ).toBe('won');
  });

  test('says what each move of a short script did, and counts those of a long one', async () => {
    const cli = await cliOn('.x.');
    const message = async (input) => (await cli.json('run', { input })).message;
    expect(await message('clear 0 0; mark 0 1')).toBe('Cleared 0,0. Marked 0,1.');
    expect(await message('mark 0 1;'.repeat(7))).toBe('Unmarked 0,1. Ran 7 lines.');
  });

  test('of an empty script shows the board', async () => {
    expect(await (await cliOn('.x.')).json('run --trace')).toMatchObject({ ok: true, turn: 0 });
  });
});

describe('auto', () => {
  test('--trace gives each saved move with its reason', async () => {
    const cli = newCli();
    await cli('new --preset beginner --seed 1');
    const steps = objectsIn((await cli('auto --trace --json')).out);
    expect(steps.map(({ turn }) => turn)).toEqual(
      JSON.parse(cli.saved()).moves.map((_, at) => at + 1),
    );
    for (const { message } of steps)
      expect(message).toMatch(/^(Clear|Mark|Finish)(.*: \w|.*, so )/);
  });

  test('--steps and --no-guess stop it', async () => {
    const cli = await cliOn('..../...x/..../x...', 'clear 0 0');
    expect((await cli.json('auto --steps 2')).turn).toBe(3);
    const stuck = await (await cliOn('.../..x', 'clear 0 0')).json('auto --no-guess');
    expect(stuck).toMatchObject({ turn: 1, message: expect.stringMatching(/Stopped.*50%/) });
  });

  test('makes the move that hint names', async () => {
    const cli = newCli();
    await cli('new --rows 8 --cols 8 --bombs 12 --seed 3');
    for (let view = { status: 'playing' }; view.status === 'playing'; ) {
      const { action, row, col } = (await cli.json('hint')).hint;
      view = await cli.json('auto --steps 1');
      expect(JSON.parse(cli.saved()).moves.at(-1)).toBe(
        action === 'finish' ? action : `${action} ${row} ${col}`,
      );
    }
  });
});

test.each(['clear', 'mark', 'chord', 'hint', 'odds', 'auto'])(
  '%s is refused on an ended game',
  async (words) => {
    expect((await (await cliOn('.x.', 'finish')).json(words)).error.code).toBe('game-over');
  },
);

test('a loss exits with 0, or with 4 on request, and is saved either way', async () => {
  const cli = await cliOn('.x.');
  const codes = [];
  for (const words of [
    'show --fail-on-loss',
    'clear 0 1 --fail-on-loss',
    'finish',
    'status --fail-on-loss',
  ]) {
    codes.push((await cli(words)).code);
  }
  expect(codes).toEqual([0, 4, 0, 4]);
});

test.each([
  'clear 0 0',
  'status',
  'hint',
  'export --as board',
  'auto --trace',
  'simulate --games 1',
])('%s -q prints nothing', async (words) => {
  expect(await (await cliOn('.x.'))(`${words} -q`)).toMatchObject({ code: 0, out: '', err: '' });
});

test('--save wins over $MINESWEEPER_SAVE', async () => {
  const cli = await cliOn('.x.');
  await cli(`new -qs ${cli.folder}/other.json`);
  expect(await cli.grid()).toBe('ooo');
});

test('with -s - the save takes the place of the board, whatever else is asked for', async () => {
  const cli = newCli();
  const fresh = (await cli('new -s - --game-id 3x1:u4 -q')).out;
  const played = await cli('auto -s - --trace --json', { input: fresh });
  expect([JSON.parse(played.out).status, objectsIn(played.err).at(-1).status]).toEqual([
    'won',
    'won',
  ]);
  expect((await cli('show -s - -f grid', { input: played.out })).out).toBe('1M1\n');
  expect(cli.saved).toThrow(/ENOENT/);
});

test('MBF is not sent to a terminal', async () => {
  expect(await (await cliOn('.x.'))('export --as mbf', { kind: 'terminal' })).toMatchObject({
    code: 2,
    out: '',
  });
});
