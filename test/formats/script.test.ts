import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseScript } from '../../src/formats/script.ts';
import { decodeText } from '../../src/formats/text.ts';
import { exportAs } from '../../src/session/exports.ts';
import {
  boardsWithMoves,
  bombsOf,
  gameOf,
  gridOf,
  movesOf,
  play,
  playAllowed,
  refusalOf,
} from '../helpers/games.ts';

const actionsOf = (text) =>
  [...parseScript(decodeText(Buffer.from(text)))].map(({ instruction }) => instruction);

test.each([
  'clear 3 4\r\nmark --set 1 2\r\n',
  '\ufeffclear 3 4\nmark --set 1 2',
  '\n  clear\t3\t4  \n\n\tmark 1 2 --set\n\n',
  'CLEAR 3, 4\nMark --SET 1 , 2',
  'uncover (3, 4)\nmark --set (1,2)',
  'clear(3 4); mark --set ( 1 , 2 )',
  '#!/bin/sh\nclear 3,4 # the first\n  # next\nmark --set 1,2#last',
  'clear 3 4;mark --set 1 2',
  '; clear 3 4 ;; minesweeper mark --set 1 2; # not yet; finish',
  'open 3 4\nflag --set 1 2',
  'Reveal 3 4\nflag 1 2 --set',
  'minesweeper clear 3 4\n  Minesweeper  mark --set 1 2',
])('the script %j reads like a clean one', (text) => {
  expect(actionsOf(text)).toEqual([
    { verb: 'clear', places: [{ row: 3, col: 4 }] },
    { verb: 'mark', places: [{ row: 1, col: 2 }], mode: 'set' },
  ]);
});

test.each([
  [
    'claer 1 2',
    /Expected move, clear, mark, chord, undo, redo, finish or a # comment, not "claer"/,
  ],
  ['new', /new can't stand in a script. A script may begin with reset/],
  ['hint\nclear 0 0', /hint can't stand here.*may end with one of/],
  ['show\nhint', /show can't stand here/],
  ['reset --first-clear any', /reset takes only --same/],
  ['show -f grid', /show takes nothing after it/],
  ['odds 1', /is no cell/],
  ['mark --rest 1 2', /takes no cell/],
  ['unmark --rest', /--rest or --unset, not both/],
  ['clear 1', /"1" is no cell/],
  ['clear 1 2 3', /"3" is no cell/],
  ['clear 1 2,3 4', /is no cell/],
  ['clear 1.5 2', /is no cell/],
  ['move', /move takes up, down/],
  ['move north', /not "north"/],
  ['move up -1', /whole number from 0/],
  ['move 1 2 3 4', /one cell/],
  ['mark --set --unset', /not both/],
  ['unflag --set', /not both/],
  ['undo 0', /whole number from 1/],
  ['finish now', /takes nothing/],
])('the line "%s" is refused with its number and what was expected', (line, message) => {
  const error = refusalOf(() => actionsOf(`# title\r\n\r\n${line}\r\n`));
  expect([error.code, error.message.slice(0, 8)]).toEqual(['bad-script', 'Line 3: ']);
  expect(error.message).toMatch(message);
});

test('an exported board and its moves replay to the same game, even where bombs moved', () => {
  fc.assert(
    fc.property(
      boardsWithMoves(),
      fc.constantFrom('open', 'safe', 'any'),
      ([board, lines], rule) => {
        const game = playAllowed(gameOf(board, rule), lines);
        const replayed = play(gameOf(bombsOf(game)), exportAs(game, 'moves'));
        expect([gridOf(replayed), replayed.status, movesOf(replayed)]).toEqual([
          gridOf(game),
          game.status,
          movesOf(game),
        ]);
      },
    ),
  );
});

test('an error names the line of the file, and the part between its semicolons', () => {
  expect(refusalOf(() => actionsOf('mark; mark\nmark; reset')).message).toMatch(
    /^Line 2, part 2: reset can't stand here/,
  );
});

test.each(['mark --rest --set', 'flag --set --rest'])('"%s" marks the rest', (line) => {
  expect(play(gameOf('.x.x'), 'clear 0,0 0,2', line).view().playerGrid).toEqual(['1M2M']);
});
