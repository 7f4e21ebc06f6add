import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  auto,
  exportGame,
  hint,
  makeSave,
  newGame,
  newSave,
  odds,
  parseSave,
  printGrid,
  review,
  run,
  updateSave,
} from '../src/index.ts';
import { applyAction } from '../src/session/script.ts';
import { newCli } from './helpers/cli.ts';
import { newFolder, ROOT } from './helpers/folders.ts';
import {
  boardsWithMoves,
  dealt,
  gameOf,
  KEY,
  movesOf,
  play,
  playAllowed,
  refusalOf,
} from './helpers/games.ts';
import { COMMAND } from './helpers/processes.ts';

test('each move returns what happened', () => {
  const game = gameOf('x../.../..x');
  expect([
    game.clear(0, 1),
    game.mark(0, 0),
    game.mark(0, 0),
    game.chord(0, 1),
    game.unmark(0, 0),
    game.unmark(0, 0),
    game.clear(2, 2),
    game.finish(),
    game.undo(),
    game.finish(),
  ]).toEqual([
    { kind: 'cleared', cells: 1, won: false },
    { kind: 'marked', row: 0, col: 0 },
    { kind: 'unchanged', row: 0, col: 0, why: 'marked' },
    { kind: 'cleared', cells: 4, won: false },
    { kind: 'unmarked', row: 0, col: 0 },
    { kind: 'unchanged', row: 0, col: 0, why: 'unmarked' },
    { kind: 'exploded', row: 2, col: 2, skipped: 0 },
    { kind: 'already-lost' },
    { kind: 'undone', moves: [{ verb: 'clear', row: 2, col: 2 }] },
    { kind: 'finished', hidden: 4 },
  ]);
});

test.each([
  ['off-board', (game) => game.clear(0, 3)],
  ['off-board', (game) => game.mark(-1, 0)],
  ['usage', (game) => game.clear(0.5, 0)],
  ['usage', (game) => game.chord(Number.NaN, 0)],
  ['usage', (game) => game.clear('0', 0)],
  ['usage', (game) => game.unmark()],
  ['usage', (game) => game.undo(0)],
  ['usage', (game) => game.reset({ sane: true })],
  ['usage', (game) => game.reset(null)],
  ['nothing-to-undo', (game) => game.undo(2)],
  ['cell-marked', (game) => game.clear(0, 1)],
  ['cell-marked', (game) => play(game, 'clear 0 0\nmove d\nclear')],
  [
    'cell-marked',
    (game) => applyAction(game, { verb: 'clear', places: [0, 1].map((col) => ({ row: 0, col })) }),
  ],
  ['no-marks-left', (game) => game.mark(0, 0)],
  ['usage', () => newGame({ mines: 3 })],
  ['usage', () => newGame({ constructor: 3 })],
  ['usage', () => newGame({ rows: 2.5 })],
  ['usage', () => newGame({ seed: 7 })],
  ['usage', () => newGame({ preset: 'toString' })],
  ['usage', () => newGame({ board: '.x', rows: 2 })],
  ['usage', () => newGame({ start: { row: 0, col: 0 } })],
  ['usage', () => newGame('expert')],
  ['bad-board', () => newGame({ board: '' })],
  ['bad-game-id', () => newGame({ gameId: '9x9' })],
  ['usage', (game) => hint(game)],
  ['usage', () => hint()],
  ['usage', () => odds({ playerGrid: ['oo'], edges: 'all' })],
  ['usage', () => odds({ playerGrid: ['oo'], bombs: 1, edges: ['top'] })],
  ['bad-position', () => odds({ playerGrid: ['oo', 'o'], bombs: 1 })],
  ['bad-position', () => hint({ playerGrid: [], bombs: 1 })],
  ['game-over', () => hint(play(gameOf('.x'), 'finish').view())],
  ['usage', (game) => printGrid(game)],
  ['usage', (game) => printGrid(game.view(), { format: 'html' })],
  ['usage', (game) => printGrid({ ...game.view(), playerGrid: ['<b>'] }, { format: 'svg' })],
  ['usage', (game) => printGrid({ ...game.view(), safeCellsLeft: -1 })],
  ['usage', (game) => makeSave(game.view())],
  ['usage', (game) => review(game.view())],
  ['usage', (game) => run(game.view(), 'show')],
  ['usage', (game) => run(game, ['clear 0 0'])],
  ['usage', (game) => run(game, 'clear 0 0', { format: 'html' })],
  ['usage', (game) => run(game, 'clear 0 0', { trace: true })],
  ['bad-script', (game) => run(game, 'clear 0 0; fly')],
  ['cell-cleared', (game) => run(game, 'clear 0 0; hint 0 0')],
  ['usage', () => auto()],
  ['usage', (game) => auto(game, { steps: 0 })],
  ['usage', (game) => auto(game, { explain: true })],
  ['game-over', () => auto(play(gameOf('.x'), 'finish'))],
  ['usage', (game) => exportGame(game)],
  ['usage', (game) => exportGame(game, 'json')],
  ['usage', (game) => exportGame(game.view(), 'moves')],
  ['usage', () => parseSave({})],
  ['save-invalid', () => parseSave('{}')],
  ['save-missing', () => updateSave(join(newFolder(), 'none'), () => {})],
  ['usage', () => updateSave('', () => {})],
])('a refusal is a %s that quotes no command, and changes nothing (%#)', (code, call) => {
  const game = play(gameOf('.x.'), 'mark 0 1');
  const before = makeSave(game);
  const error = refusalOf(() => call(game));
  expect([error?.code, makeSave(game)]).toEqual([code, before]);
  expect(error.message).not.toMatch(/minesweeper |--\w/);
});

test('a refused script puts back the bombs that its first clear moved', () => {
  const game = gameOf('xx..../xx....', 'open');
  const before = makeSave(game);
  expect([refusalOf(() => play(game, 'clear 0 0\nmark 0 0')).code, makeSave(game)]).toEqual([
    'cell-cleared',
    before,
  ]);
});

test('a view is a snapshot, and a game that is on prints no bomb and no seed', () => {
  const game = dealt('beginner', 'my-secret');
  const view = game.view();
  const copy = structuredClone(view);
  game.clear(4, 4);
  expect(view).toEqual(copy);
  const printed = [
    inspect(game, { depth: 9, showHidden: true }),
    inspect(game, { customInspect: false }),
    JSON.stringify(game),
    `${game}`,
  ];
  expect(printed.join()).not.toMatch(/my-secret|answerGrid|x\./);
});

test('the library gives what the command prints, from the same seed', async () => {
  const cli = newCli();
  const game = newGame({ rows: 6, cols: 7, bombs: 9, seed: '7' });
  await cli('new 6x7 --mines 9 --seed 7');
  for (const line of ['move s', 'clear 0 0', 'mark 5 6', 'finish']) {
    await cli(line);
    const view = play(game, line).view();
    const { ok: _ok, message: _message, ...fields } = await cli.json('show');
    expect([view, makeSave(game), review(game)]).toStrictEqual([
      fields,
      cli.saved(),
      (await cli.json('review')).review,
    ]);
    for (const format of ['text', 'grid', 'cells', 'markdown', 'emoji', 'svg', 'json']) {
      expect(printGrid(view, { format, color: true })).toBe(
        (await cli(`show --no-menu --color always -f ${format}`)).out,
      );
    }
    if (view.status !== 'playing') break;
    expect(hint(view)).toEqual((await cli.json('hint')).hint);
    expect(await cli.json('odds')).toMatchObject(odds(view));
  }
});

const FORMATS = ['text', 'grid', 'cells', 'markdown', 'emoji', 'svg', 'json'];
const LOOKS = ['', '', 'show', 'hint', 'hint --nudge', 'hint 0 1', 'odds', 'odds 0 0', 'review'];

test('run prints, refuses, stops and saves as the command does', async () => {
  const cli = newCli();
  const seen = new Set();
  const call = fc.record({
    split: fc.nat(6),
    length: fc.nat(3),
    look: fc.constantFrom(...LOOKS),
    format: fc.constantFrom(...FORMATS),
    color: fc.boolean(),
    seal: fc.boolean(),
  });
  const property = fc.asyncProperty(boardsWithMoves(), call, async ([board, lines], call) => {
    const { split, length, look, format, color, seal } = call;
    const game = playAllowed(gameOf(board, 'any', { seal, key: KEY }), lines.slice(0, split));
    const script = [...lines.slice(split, split + length), look].join('\n');
    cli.file('game.json', makeSave(game));
    const words = `run --no-menu -f ${format} --color ${color ? 'always' : 'never'}`;
    const { code, out, err } = await cli(words, { input: script, env: { MINESWEEPER_KEY: KEY } });
    let result = null;
    const error = refusalOf(() => {
      result = run(game, script, { format, color });
    });
    seen.add(code);
    expect([error !== undefined, result?.stop !== undefined]).toEqual([
      code === 1 || code === 2,
      code === 6,
    ]);
    if (result) expect(result.output).toBe(out);
    expect(err).toContain((error ?? result?.stop)?.message ?? '');
    const saved = parseSave(cli.saved(), { key: KEY });
    expect([game.view(), game.moves()]).toEqual([saved.view(), JSON.parse(cli.saved()).moves]);
  });
  await fc.assert(property, { numRuns: 400 });
  expect([...seen]).toEqual(expect.arrayContaining([0, 1]));
});

test('a sealed script that stops keeps its moves in the save, and a look needs no key', () => {
  const path = join(newFolder(), 'game.json');
  newSave(path, { board: '.x..', seal: true, key: KEY });
  const { output, stop } = updateSave(path, (game) => run(game, 'clear 0 3; mark 0 2'), {
    key: KEY,
  });
  const saved = parseSave(readFileSync(path, 'utf8'), { key: '' });
  expect([stop.code, saved.moves()]).toEqual(['cell-cleared', ['clear 0 3']]);
  expect(output).toContain(stop.message);
  expect(run(saved, 'hint').output).toContain('Mark 0,1');
  expect(refusalOf(() => run(saved, 'mark 0 1')).code).toBe('key-missing');
  expect(refusalOf(() => exportGame(saved, 'board')).code).toBe('key-missing');
});

test.each([
  [{}, ''],
  [{ noGuess: true }, '--no-guess'],
  [{ steps: 7 }, '--steps 7'],
])('auto(%j) and exportGame do what the command does', async (options, flags) => {
  const cli = newCli();
  const start = () => play(dealt('intermediate', 'a'), 'mark 0 0', 'clear 8 8');
  const game = start();
  cli.file('game.json', makeSave(game));
  const lines = auto(game, options);
  await cli(`auto ${flags}`);
  expect([makeSave(game), makeSave(play(start(), ...lines))]).toEqual([cli.saved(), cli.saved()]);
  for (const form of ['board', 'moves', 'game-id', 'mbf']) {
    const exported = exportGame(game, form);
    const data = form === 'mbf' ? Buffer.from(exported).toString('base64') : exported;
    expect(data).toBe((await cli.json(`export --as ${form}`)).data);
  }
});

describe('autoFinish', () => {
  const finishing = (board) => gameOf(board, 'any', { autoFinish: true });

  test('wins with the last safe cell, and one undo takes that back', () => {
    const game = play(finishing('x.x.'), 'mark 0 0', 'clear 0 1');
    expect([game.clear(0, 3), game.view()]).toMatchObject([
      { won: true },
      { status: 'won', turn: 3, playerGrid: ['M2M1'] },
    ]);
    const loaded = play(parseSave(makeSave(game)), 'undo');
    expect([loaded.view().playerGrid, loaded.view()]).toEqual([
      ['M2oo'],
      play(game, 'undo').view(),
    ]);
    game.reset();
    expect(JSON.parse(makeSave(game))).toMatchObject({ version: 2, autoFinish: true });
  });

  test('keeps the win where more cells or lines follow it', () => {
    expect(play(finishing('.x.'), 'clear 0,0 0,2 0,1\nmark 0 1\nfinish').status).toBe('won');
  });

  test('wins at once where the start cell opens the whole board', () => {
    expect(parseSave(makeSave(newGame({ gameId: '3x1:0,0,u2', autoFinish: true }))).status).toBe(
      'won',
    );
  });

  test('plays the same in memory and through saves, and undoes to the start', () => {
    fc.assert(
      fc.property(boardsWithMoves(3), ([board, lines]) => {
        const game = playAllowed(finishing(board), lines);
        const saved = lines.reduce(
          (last, line) => parseSave(makeSave(playAllowed(last, [line]))),
          finishing(board),
        );
        expect(makeSave(saved)).toBe(makeSave(game));
        if (game.view().turn > 0) saved.undo(game.view().turn);
        expect(saved.view().playerGrid.join('')).toMatch(/^o+$/);
      }),
      { numRuns: 100 },
    );
  });
});

test.each([
  [{ resume: true }, [], true],
  [{ resume: true }, ['finish'], false],
  [{ resume: true, seed: 'a' }, ['finish'], true],
  [{ resume: true, seed: 'b' }, [], false],
  [{ seed: 'a' }, [], false],
])('%j after %j keeps the game: %s', async (options, lines, isKept) => {
  const saved = play(dealt('beginner', 'a'), 'mark 0 0', ...lines);
  expect(newGame(options, saved) === saved).toBe(isKept);
  const cli = newCli();
  const words = `new ${options.resume ? '--resume' : ''} ${options.seed ? `--seed ${options.seed}` : ''}`;
  const path = cli.file('game.json', makeSave(saved));
  expect((await cli(`${words} -s -`, { input: makeSave(saved) })).out === makeSave(saved)).toBe(
    isKept,
  );
  expect((await cli.json(words)).turn > 0).toBe(isKept);
  cli.file('game.json', makeSave(saved));
  expect(newSave(path, options).view().turn > 0).toBe(isKept);
});

describe('updateSave', () => {
  const started = () => {
    const folder = newFolder();
    const path = join(folder, 'game.json');
    newSave(path, { board: '.x.', resume: true });
    return {
      path,
      state: () => [movesOf(parseSave(readFileSync(path, 'utf8'))), readdirSync(folder)],
    };
  };

  test('holds the lock while it plays, and returns the result', () => {
    const { path, state } = started();
    const result = updateSave(path, (game) => {
      game.mark(0, 1);
      const other = spawnSync(process.execPath, [
        COMMAND,
        'mark',
        '--json',
        '--wait=0',
        '-s',
        path,
      ]);
      return JSON.parse(other.stdout).error.code;
    });
    expect(result).toBe('save-busy');
    expect(state()).toEqual([['mark 0 1'], ['game.json']]);
  });

  test('refuses a call on the same save from inside, and keeps its own lock', () => {
    const { path, state } = started();
    updateSave(path, (game) => {
      expect(refusalOf(() => updateSave(`${dirname(path)}/./game.json`, () => {})).code).toBe(
        'usage',
      );
      expect(refusalOf(() => newSave(path)).code).toBe('usage');
      game.mark(0, 1);
    });
    expect(state()).toEqual([['mark 0 1'], ['game.json']]);
  });

  test.each([
    [() => readFileSync('/no/such/file'), /^ENOENT/],
    [async () => {}, /returned a promise/],
    // Vitest fails a run with an unhandled rejection.
    [() => Promise.reject(new Error('late')), /returned a promise/],
    // biome-ignore lint/suspicious/noThenProperty: a thenable is the subject.
    [() => ({ then: (_, reject) => reject(new Error('late')) }), /returned a promise/],
  ])(
    "writes nothing after a change that fails, and passes the caller's error on (%#)",
    (rest, message) => {
      const { path, state } = started();
      expect(() => updateSave(path, (game) => game.mark(0, 1) && rest())).toThrow(message);
      expect(state()).toEqual([[], ['game.json']]);
    },
  );
});

test('safeCellsLeft counts down to 0, and printGrid needs it', () => {
  for (const [lines, left] of [
    [[], 3],
    [['mark 0 0'], 3],
    [['clear 0 0'], 2],
    [['clear 0 0', 'clear 0 1'], 2],
    [['clear 0,0 0,3; mark --rest; finish'], 0],
  ]) {
    const view = play(gameOf('.x..'), ...lines).view();
    const { safeCellsLeft, ...older } = view;
    expect(safeCellsLeft).toBe(left);
    expect(refusalOf(() => printGrid(older)).message).toMatch(/safeCellsLeft/);
  }
});

test("the package's types compile under --strict", () => {
  const flags = '--ignoreConfig --strict --noEmit --module nodenext --skipLibCheck false'.split(
    ' ',
  );
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const types = join(ROOT, 'dist/types/index.d.ts');
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...flags, types], {
    encoding: 'utf8',
  });
  expect([status, stdout]).toEqual([0, '']);
});
