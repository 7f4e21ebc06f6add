import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/formats/text.ts';
import { makeSave, parseSave } from '../../src/index.ts';
import { exportAs } from '../../src/session/exports.ts';
import { ROOT } from '../helpers/folders.ts';
import {
  boardsWithMoves,
  bombsOf,
  gameOf,
  gridOf,
  KEY,
  movesOf,
  play,
  playAllowed,
  refusalOf,
} from '../helpers/games.ts';

const TYPED = { version: 1, answerGrid: ['...', '..x'], playerGrid: [' 1o', ' 1o'] };
const typed = (changes) => JSON.stringify({ ...TYPED, ...changes });
const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');

test('any game comes back from its save', () => {
  fc.assert(
    fc.property(boardsWithMoves(), ([board, lines]) => {
      const text = makeSave(playAllowed(gameOf(board), lines));
      expect(makeSave(parseSave(text))).toBe(text);
    }),
  );
});

test.each([
  ['fresh', 'playing'],
  ['under-way', 'playing'],
  ['won', 'won'],
  ['lost', 'lost'],
])('the example "%s" loads, is %s, and replays', (name, status) => {
  const text = read('saves', `example-${name}.json`);
  const game = parseSave(text);
  expect([game.status, makeSave(game)]).toEqual([status, text]);
  expect(exportAs(game, 'moves').split('\n').length - 1).toBe(movesOf(game).length);
});

const FIXTURES = readdirSync(join(ROOT, 'test/fixtures')).filter((name) => name.endsWith('.json'));

const SEALED_BOMBS = {
  'save-v2-action-scores.json':
    '.x.....x./...x..x../.......x./........./x.....x../.......x./........./........./......xx.',
  'save-v2-sealed.json': '....xx/..x.x./....../..x...',
  'save-v2-sealed-lost.json': '....xx/..x.x./....../..x...',
  'save-v2-sealed-logic.json': '......./x....../x....../x....../x.....x',
};

test.each(FIXTURES)('the released save %s opens whole', (name) => {
  const text = read('test/fixtures', name);
  const game = parseSave(text, { key: KEY });
  const { sealed, ...fields } = JSON.parse(text);
  const { sealed: sealedAgain, ...written } = JSON.parse(makeSave(game));
  expect([written, sealedAgain?.keyId]).toEqual([fields, sealed?.keyId]);
  if (sealed) expect(bombsOf(game)).toBe(SEALED_BOMBS[name]);
  else expect(play(game, 'undo').status).toBe('playing');
});

test('a released save redoes its undone moves, and keeps its level through a reset', () => {
  const open = (name) => parseSave(read('test/fixtures', name), { key: KEY });
  const redone = play(open('save-v1-undone.json'), 'redo 2');
  expect(movesOf(redone)).toEqual(['clear 0 0', 'mark 1 2', 'clear 1 3']);
  const levels = ['save-v1-logic.json', 'save-v2-sealed-logic.json'].map((name) => {
    const game = open(name);
    game.reset();
    return JSON.parse(makeSave(game)).noGuessLogic;
  });
  expect(levels).toEqual(['medium', 'easy']);
});

test('three fields are enough', () => {
  expect(JSON.parse(makeSave(parseSave(typed())))).toMatchObject({
    cursor: { row: 0, col: 0 },
    status: 'playing',
    firstClear: 'any',
    moves: [],
  });
});

test('a grid row is a line, and a lost game keeps the grid as the player had it', () => {
  expect(makeSave(play(parseSave(typed()), 'clear 1 2'))).toContain(
    '[\n    " 1o",\n    " 1o"\n  ]',
  );
});

test('a save that an editor wrote again plays on', () => {
  const reordered = {
    status: 'Playing',
    playerGrid: ['01O', ' 1o'],
    answerGrid: ['...', '..X'],
    version: 1,
  };
  const text = `\ufeff${JSON.stringify(reordered, null, '\t').replaceAll('\n', '\r\n')}\r\n\r\n`;
  expect(gridOf(parseSave(decodeText(Buffer.from(text))))).toBe('01o/01o');
});

test('fields that are not ours are kept', () => {
  expect(JSON.parse(makeSave(parseSave(typed({ note: { by: 'me' } })))).note).toEqual({ by: 'me' });
});

test.each([
  '"id": 12345678901234567890',
  '"constructor": "me"',
  '"__proto__": {"a": [1.0, 1e400, -0]}',
  '"7": "a \\" }, \\\\"',
  '"sealed": true,\n  "autoFinish": "no",\n  "prototype": {"answerGrid": []}',
  `"log": ${JSON.stringify(Array(1000).fill({ by: 'me', at: [1] }))}`,
])('fields of a user are kept as written (%#)', (fields) => {
  const game = play(parseSave(`{${fields}, ${typed().slice(1)}`), 'mark 0 2');
  game.reset();
  expect(makeSave(game)).toMatch(/^{\n {2}"version": 1,/);
  expect(makeSave(game).endsWith(`,\n  ${fields}\n}\n`)).toBe(true);
});

test('any JSON in a field of a user keeps its value, and is safe to print', () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.string(), (value, name) => {
      const text = typed({ [`my::${name}`]: value });
      const saved = makeSave(parseSave(text));
      expect(JSON.parse(saved)).toMatchObject(JSON.parse(text));
      expect(saved).not.toMatch(/[^\n -~]|::|##/);
    }),
  );
});

test.each([
  ['', /empty/],
  [typed().slice(0, 30), /cut off or not JSON/],
  ['hello', /not JSON/],
  ['[1]', /not a JSON object/],
  ['null', /not a JSON object/],
  ['{"name":"other"}', /"version" is missing/],
  ['['.repeat(1_100_000), /more than the limit of 1,000,000 values/],
  [Buffer.from(typed(), 'utf16le').toString(), /not UTF-8/],
  [typed({ version: '1' }), /"version" must be the number 1/],
  [typed({ answerGrid: [] }), /"answerGrid": A board has 1 to 1000/],
  [
    typed({ answerGrid: Array(1001).fill('x.') }),
    /"answerGrid" has more than the limit of 1,000 items/,
  ],
  [typed({ answerGrid: ['...', '.x'] }), /"answerGrid": Row 1: Expected 3 cells, not 2/],
  [typed({ answerGrid: ['...', '...'] }), /"answerGrid": .* 1 to 5 bombs, not 0/],
  [typed({ answerGrid: [['.'], ['x']] }), /"answerGrid" must be a list of strings/],
  [typed({ playerGrid: [' 1o'] }), /"playerGrid": It is 1x3, and "answerGrid" is 2x3/],
  [typed({ playerGrid: [' 1o', ' 1x'] }), /"playerGrid": Row 1: .* "x" in column 2/],
  [typed({ playerGrid: [' 1o', ' 2o'] }), /"playerGrid": Row 1: .* column 1 does not agree/],
  [typed({ playerGrid: [' 1o', ' 1 '] }), /"playerGrid": Row 1: .* column 2 does not agree/],
  [typed({ playerGrid: [' 1M', ' 1M'] }), /2 marks for 1 bomb/],
  [typed({ status: 'won' }), /"status": It is won, but/],
  [typed({ status: 'paused' }), /"status" must be playing, won or lost/],
  [typed({ cursor: { row: 2, col: 0 } }), /"cursor": Cell 2,0 is off the board/],
  [typed({ cursor: { row: 0.5, col: 0 } }), /"cursor.row" must be a whole number/],
  [typed({ start: { row: 0, col: 2 } }), /"start": That cell is not cleared/],
  [typed({ noGuess: true }), /"noGuess": It needs a "start"/],
  [typed({ seed: 'a\nb' }), /"seed": A seed is/],
  [typed({ moves: [1] }), /"moves" must be a list of strings/],
])('a bad save is refused with its cause (%#)', (text, message) => {
  expect(refusalOf(() => parseSave(text))).toMatchObject({
    code: 'save-invalid',
    message: expect.stringMatching(message),
  });
});

test('a newer version is told apart', () => {
  expect(refusalOf(() => parseSave('{"version":3}')).code).toBe('save-too-new');
});
