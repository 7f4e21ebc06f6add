import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { linesIn } from '../helpers/bots.ts';
import { blocks } from '../helpers/docs.ts';
import { newFolder } from '../helpers/folders.ts';
import { cellsIn, firstHiddenIn, startModel } from '../helpers/model-server.ts';
import { needs, shell } from '../helpers/processes.ts';

// The manual's `model.py` and its command, as they are printed.

const COMMAND = blocks('sh').find(([, script]) => script.includes('model.py'))[1];

async function measure(reply, command = COMMAND, folder = newFolder()) {
  writeFileSync(join(folder, 'model.py'), blocks('python')[1][1]);
  const result = await shell(folder, command, await startModel(reply));
  return { ...result, folder, games: linesIn(join(folder, 'model.jsonl')) };
}

test('it shows a labelled board, takes the last move of a reply, and passes our error on', async (context) => {
  needs(context, 'python3');
  const prompts = [];
  const replies = [
    { status: 429, code: 'rate_limit_exceeded' },
    'I could clear 1 1, but no.\n\n**Clear (0, 11)**.',
    null,
    'So: clear 0,11',
    'clear -1 3',
  ];
  const command = COMMAND.replace('beginner', '4x12 --bombs 4').replace('--games 20', '--games 1');
  const { code, games } = await measure((prompt) => {
    prompts.push(prompt);
    const { row, col } = firstHiddenIn(prompt);
    return replies.length > 0 ? replies.shift() : `clear ${row} ${col}`;
  }, command);
  expect([code, games[0].moves[0], games[0].refused]).toEqual([0, 'clear 0 11', 3]);
  expect(games[0]).not.toHaveProperty('forfeit');
  expect(prompts[1]).toBe(prompts[0]);
  expect(cellsIn(prompts[2])).toHaveLength(48);
  expect(cellsIn(prompts[2])).toContainEqual({ row: '0', col: '11', symbol: '0' });
  expect(prompts.slice(2, 7).map((prompt) => prompt.split('\n').at(-1))).toEqual([
    'The board has 4 bombs.',
    expect.stringMatching(/\(no move\) was refused: Expected clear/),
    expect.stringMatching(/\(clear 0 11\) was refused: That changed nothing/),
    expect.stringMatching(/\(clear -1 3\) was refused: .*off the board/),
    'The board has 4 bombs.',
  ]);
});

test('after its quota runs out, the same command ends with the same results', async (context) => {
  needs(context, 'python3');
  let requests = 0;
  const model = (prompt) => {
    requests++;
    const { row, col } = firstHiddenIn(prompt);
    const slips = !prompt.includes('refused') && (Number(row) + Number(col)) % 5 === 4;
    return slips ? 'Hmm.' : `Let me think. clear ${row} ${col}`;
  };
  const whole = await measure(model);
  let quota = requests / 2;
  const cut = await measure((prompt) =>
    quota-- > 0 ? model(prompt) : { status: 429, code: 'insufficient_quota' },
  );
  expect(cut.err).toMatch(/HTTP 429.*insufficient_quota/);
  expect(cut.games.some(({ failed }) => failed)).toBe(true);
  const resumed = await measure(model, COMMAND, cut.folder);
  expect([resumed.code, resumed.games]).toEqual([0, whole.games]);
  expect(whole.out).toMatch(/with 0 forfeits.*Refused lines: [1-9]/s);
});
