import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeBoard, parseBoard } from '../../src/formats/board.ts';
import { makeGameId, parseGameId } from '../../src/formats/game-id.ts';
import { makeMbf, parseMbf } from '../../src/formats/mbf.ts';
import { parsePosition } from '../../src/formats/position.ts';
import { decodeText } from '../../src/formats/text.ts';
import { hint, makeSave, odds, parseSave, printGrid, review } from '../../src/index.ts';
import { dealt, gameOf, KEY, play, playAllowed, refusalOf, secretIn } from '../helpers/games.ts';

const RUNS = Number(process.env.FUZZ_RUNS ?? 600);
const BOARD = '..x../...../x....';
const TOKENS = [
  ...'019-+,;.:"\\[]{}#xXoMmu* \t\r\n\0\ufeff\u2028é💣',
  ...['null', 'true', '1e999', '-1', '1001', '9'.repeat(30), '[]', '{}', '""', '\\ud800', '--set'],
  ...[
    '"__proto__":1,',
    '"constructor":{},',
    '"status":"lost",',
    '"status":"won",',
    '"finish",',
    'undo',
  ],
].map((token) => [...Buffer.from(token)]);

const edit = fc.record({
  at: fc.nat(),
  removed: fc.constantFrom(0, 0, 1, 1, 1, 2, 5, 1000),
  added: fc.oneof(fc.constantFrom([], ...TOKENS), fc.array(fc.nat(255), { maxLength: 2 })),
});

function mutated(valid, edits) {
  const bytes = [...Buffer.from(valid)];
  for (const { at, removed, added } of edits)
    bytes.splice(at % (bytes.length + 1), removed, ...added);
  return Uint8Array.from(bytes);
}

/** What loads must also play, print, and save in a form that loads. */
function useSave(bytes) {
  const game = playAllowed(parseSave(decodeText(bytes), { key: KEY }), [
    'undo',
    'clear 0 0',
    'mark',
    'chord',
    'finish',
  ]);
  printGrid(game.view(), { format: 'json' });
  expect(refusalOf(() => parseSave(makeSave(game), { key: KEY }))).toBeUndefined();
}

function usePosition(bytes) {
  const fields = parsePosition(decodeText(bytes));
  odds(fields);
  hint({ ...fields, firstClear: 'any' });
}

test.each([
  [
    'save',
    makeSave(
      play(
        dealt({ rows: 4, cols: 5, bombs: 3 }, 1, { noGuess: true, start: { row: 0, col: 0 } }),
        'finish',
      ),
    ),
    useSave,
  ],
  [
    'sealed save',
    makeSave(play(gameOf(BOARD, 'any', { seal: true, key: KEY }), 'clear 0 0')),
    (bytes) => {
      review(parseSave(decodeText(bytes), { key: '' }));
      useSave(Buffer.from(makeSave(parseSave(decodeText(bytes), { key: KEY }))));
    },
  ],
  ['position', 'A title\n3x4x2\n0,1,o,o\n0,1,F,o\n0,1,o,o\n', usePosition],
  [
    'position in JSON',
    printGrid(play(gameOf(BOARD), 'clear 0 0').view(), { format: 'json' }),
    usePosition,
  ],
  ...['text', 'markdown', 'emoji'].map((format) => [
    `position in ${format}`,
    printGrid(play(gameOf(BOARD), 'clear 0 0; mark 2 0').view(), { format }),
    usePosition,
  ]),
  ['position with labels', '3x4x2\n  1 2 3 4\n1 0 1 -1 -1\n2 0 1 -1 -1\n3 0 1 -1 -1', usePosition],
  [
    'board in a list',
    "[['1', '2', '*'],\n ['*', '2', '1']]",
    (bytes) => parseBoard(decodeText(bytes)),
  ],
  [
    'pasted board',
    'Monday\n2 3\n+---+\n|12*|\n|*21|\n+---+\n0 0\n',
    (bytes) => parseBoard(decodeText(bytes)),
  ],
  [
    'script',
    'reset --same; move down 2\nclear 0,0 2,4\nmark --set 0 2 # bomb\nchord 0 1\nundo 2\nmove wasd\nfinish; odds 1 1\n',
    (bytes) => play(gameOf(BOARD), decodeText(bytes)),
  ],
  ['board', makeBoard(secretIn(gameOf(BOARD))), (bytes) => parseBoard(decodeText(bytes))],
  [
    'game ID',
    makeGameId({ ...secretIn(gameOf(BOARD)), start: 0 }),
    (bytes) => parseGameId(decodeText(bytes)),
  ],
  ['MBF file', makeMbf(secretIn(gameOf(BOARD))), parseMbf],
  ['list of cells', '1 2 0,4 2, 3', (bytes) => play(gameOf(BOARD), `odds ${decodeText(bytes)}`)],
])('a mutated %s gives a value or one of our own errors', (_, valid, use) => {
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.array(fc.noBias(edit), { minLength: 1, maxLength: 4 }), (edits) => {
      outcomes.add(refusalOf(() => use(mutated(valid, edits))) ? 'refused' : 'read');
    }),
    { numRuns: RUNS },
  );
  expect(outcomes).toEqual(new Set(['read', 'refused']));
});
