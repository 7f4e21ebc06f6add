import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { linesIn } from '../helpers/bots.ts';
import { blocks, savedFiles } from '../helpers/docs.ts';
import { newFolder, ROOT } from '../helpers/folders.ts';
import {
  cellsIn,
  completion,
  DROPPED,
  firstHiddenIn,
  refusal,
  startModel,
} from '../helpers/model-server.ts';
import { needs, needsPythonPackage, shell } from '../helpers/processes.ts';

const MODEL_PY = join(ROOT, 'docs/model.py');

/** Gives the bot a view for each answer of the service, and returns what it did. */
async function ask(answers, views = answers.map(() => ({}))) {
  const folder = newFolder();
  const view = {
    status: 'playing',
    game: 7,
    turn: 1,
    cols: 12,
    bombs: 4,
    playerGrid: [' 1oooooooooM'],
  };
  const lines = views.map((fields) => `${JSON.stringify({ ...view, ...fields })}\n`);
  writeFileSync(join(folder, 'views'), lines.join(''));
  const prompts = [];
  const env = await startModel(
    (prompt) => answers[Math.min(prompts.push(prompt), answers.length) - 1],
  );
  const { code, out, err } = await shell(
    folder,
    `python3 '${MODEL_PY}' stand-in --log log < views`,
    env,
  );
  return {
    code,
    err,
    prompts,
    moves: out.split('\n').slice(0, -1),
    log: linesIn(join(folder, 'log')),
  };
}

describe('docs/model.py', () => {
  beforeEach((context) => needsPythonPackage(context, 'openai'));

  test('plays only the last line that is a move', async () => {
    const NONE = 'no move: the reply had no last MOVE line';
    const cutOff = { finish_reason: 'length' };
    const thinking = { type: 'thinking', thinking: [{ type: 'text', text: 'MOVE: clear 8 8' }] };
    const cases = [
      ['MOVE: clear 3 4\nDo not clear (2,2): it is a bomb.', 'clear 3 4'],
      ['MOVE: clear 1 1\nNo, wait.\r\nMOVE: mark 1 1\r\n', 'mark 1 1'],
      ['MOVE: clear 1 1\nI thought of MOVE: clear 2 2, but it is a bomb.', 'clear 1 1'],
      ['MOVE: clear 1 1\nFinal move: clear 2 2', 'clear 2 2'],
      ['MOVE: clear 1 1\nNo, so instead: MOVE: clear 2 2', NONE],
      ['MOVE: clear 1 1\n**MOVE:**\nclear 2 2', NONE],
      ['MOVE: clear 1 1\nMOVE: clear row 2 col 2', 'clear row 2 col 2'],
      ['[THINK]\nMOVE: clear 8 8\n[/THINK]MOVE: clear 3 4', 'clear 3 4'],
      ['**MOVE:** `clear (3, 4)`.', 'clear (3, 4)'],
      ['```\nMove: clear 3 4\n```', 'clear 3 4'],
      ['> 1. __MOVE: clear 0,1 0,2 0,3 0,4 0,5__', 'clear 0,1 0,2 0,3 0,4 0,5'],
      ['I will clear 3 4.', NONE],
      ['<think>\nMOVE: clear 8 8\n</think>I give up.', NONE],
      ['<think>\nMOVE: clear 8 8', NONE],
      ['<think>Hm.</think>MOVE: clear 3 4', 'clear 3 4'],
      [completion('<think>What if I clear 8 8', cutOff), 'no move: the reply was cut off'],
      [completion('MOVE: clear 3 1', cutOff), 'no move: the reply was cut off'],
      [completion([{ type: 'text', text: 'MOVE: clear 3 4\n' }, thinking]), 'clear 3 4'],
      [completion(undefined), NONE],
      [completion(null), NONE],
    ];
    const { code, moves, log } = await ask(cases.map(([answer]) => answer));
    expect([code, moves]).toEqual([0, cases.map(([, move]) => move)]);
    const usage = { prompt_tokens: 2, completion_tokens: 1, total_tokens: 3 };
    expect([log.length, log[0]]).toEqual([
      cases.length,
      { game: 7, turn: 1, reply: cases[0][0], finish_reason: 'stop', usage },
    ]);
  });

  test('shows a labelled board, and tells the model what was wrong with its reply', async () => {
    const error = { code: 'off-board', message: 'It is off the board.' };
    const answers = ['Hm.', completion('M', { finish_reason: 'length' }), 'MOVE: clear 9 9', 'Hm.'];
    const { prompts } = await ask(answers, [
      {},
      { error },
      { error },
      { error },
      { status: 'lost' },
      {},
    ]);
    expect(cellsIn(prompts[0]).at(-1)).toEqual({ row: '0', col: '11', symbol: 'M' });
    expect(prompts.map((prompt) => prompt.split('\n').at(-1))).toEqual([
      'The board has 4 bombs.',
      expect.stringMatching(/had no last MOVE line/),
      expect.stringMatching(/was cut off/),
      'Your last move (clear 9 9) was refused: It is off the board.',
      'The board has 4 bombs.',
    ]);
  });

  test('asks again after a dropped request, a 408, a 429 or a 503', async () => {
    const hitches = [DROPPED, ...[408, 429, 503].map((status) => refusal(status, 'busy'))];
    const { code, moves } = await ask([...hitches, 'MOVE: clear 3 4'], [{}]);
    expect([code, moves]).toEqual([0, ['clear 3 4']]);
  });

  test.each([
    ['an error as its reason to end', completion(undefined, { finish_reason: 'error' })],
    ['an error after a move', completion('MOVE: clear 3 4', { finish_reason: 'error' })],
    ['an error with status 200', refusal(200, 'overloaded')],
    ['no text and no reason', completion('', { finish_reason: null })],
    ['no choice', { body: { choices: [] } }],
    ['no JSON', { body: '<html>' }],
    ['no quota', refusal(429, 'insufficient_quota')],
  ])('fails the game for an answer with %s', async (_, answer) => {
    const { code, moves, err, log } = await ask([answer]);
    expect([code, moves, log]).toMatchObject([1, [], [{ game: 7, reply: null }]]);
    expect(err).toMatch(/^The service failed: .*\n$/);
  });

  test("after an outage, the manual's command ends with the same results", async () => {
    const [, manual] = blocks('sh').find(([, script]) => script.includes('model.py'));
    const command = manual
      .replace(/^model=.*/m, 'model=stand-in')
      .replace(/--games \d+/, '--games 6');
    async function measure(reply, folder = newFolder()) {
      copyFileSync(MODEL_PY, join(folder, 'model.py'));
      const result = await shell(folder, command, await startModel(reply));
      return { ...result, folder, games: linesIn(join(folder, 'models/stand-in.jsonl')) };
    }
    let requests = 0;
    const model = (prompt) => {
      requests++;
      const { row, col } = firstHiddenIn(prompt);
      const slips = !prompt.includes('Your last') && (Number(row) + Number(col)) % 3 === 1;
      return slips ? 'Hmm.' : `Let me think.\nMOVE: clear ${row} ${col}`;
    };
    const whole = await measure(model);
    expect(whole.out).toMatch(/with 0 forfeits.*Refused lines: [1-9]/s);
    let quota = requests / 2;
    const outage = completion(undefined, { finish_reason: 'error' });
    const cut = await measure((prompt) => (quota-- > 0 ? model(prompt) : outage));
    expect(cut.out).toMatch(/^\d of 6 games failed/);
    const resumed = await measure(model, cut.folder);
    expect([resumed.code, resumed.games]).toEqual([0, whole.games]);
  });
});

test("the manual's environment grades each move as review does, on simulate's boards", async (context) => {
  needs(context, 'python3');
  const folder = newFolder();
  for (const [name, code] of savedFiles()) writeFileSync(join(folder, name), code);
  const check = `import json
from env import Minesweeper
for played in map(json.loads, open("r")):
    env = Minesweeper()
    env.reset(played["seed"])
    assert [env.step(*cell)[1] for cell in [(4, 4), (99, 0)]] == [None, None]
    steps = [env.step(*map(int, move.split()[1:])) for move in played["moves"][1:]]
    grades = [clear["grade"] for _, clear, _ in steps]
    print(all(grades.count(grade) == played["grades"][grade] for grade in ["sure", "guess", "needless", "blunder"]),
          [status for *_, status in steps] == ["playing"] * (len(steps) - 1) + [played["status"]])`;
  writeFileSync(join(folder, 'check.py'), check);
  const script =
    "minesweeper simulate beginner --bot 'python3 blind.py' --games 4 --seed a --results r -q";
  expect(await shell(folder, `${script}; python3 check.py`)).toEqual({
    code: 0,
    out: 'True True\n'.repeat(4),
    err: '',
  });
});
