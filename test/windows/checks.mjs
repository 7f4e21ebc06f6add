// Runs under Windows' Node, in a folder with a space in its name where the package is installed.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { newSave, updateSave } from 'minesweeper-oneshot';

const COMMAND = 'node_modules/minesweeper-oneshot/bin/minesweeper.cjs';

function start(words, ...more) {
  const child = spawn(process.execPath, [COMMAND, ...words.split(' '), ...more]);
  child.done = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[code], out, err]) => ({ code, out, err }),
  );
  return child;
}

/** Waits for a call that must succeed, and returns its output. */
async function outputOf(child) {
  const { code, out, err } = await child.done;
  assert.equal(code, 0, err);
  return out;
}

const call = (...args) => outputOf(start(...args));
const savedMoves = () => JSON.parse(readFileSync('saves/game.json')).moves;

async function until(condition) {
  while (!condition()) await pause(2);
}

function isAlive(processId) {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    assert.equal(error.code, 'ESRCH');
    return false;
  }
}

test('this is Windows', () => assert.equal(process.platform, 'win32'));

test('the seven commands win a game, in a path with spaces', async () => {
  const play = (words) => call(words, '-s', 'my saves\\a game.json');
  assert.match(await play('new 4x6 --bombs 3 --seed 7'), /hint -s "my saves\\a game.json"/);
  for (const words of ['move right', 'clear 0 0', 'clear 1,3 1,4 0,3', 'mark --rest', 'finish'])
    await play(words);
  assert.match(await play('show'), /YOU WON/);
  assert.match(await play('reset'), /Turn 0/);
});

// Not through npm's .cmd files, which Wine's cmd can't run.
test('the keyboard player starts', () => {
  const version = execFileSync(process.execPath, [
    COMMAND.replace('.cjs', '-keys.cjs'),
    '--version',
  ]);
  assert.match(String(version), /^\d+\.\d+/);
});

test('parallel writers beside readers lose no move', async () => {
  await call('new expert');
  const writers = Promise.all(Array.from({ length: 12 }, (_, col) => call(`mark 0 ${col}`)));
  const readers = Promise.all(Array.from({ length: 6 }, () => call('show')));
  await Promise.all([writers, readers]);
  assert.equal(new Set(savedMoves()).size, 12);
  assert.deepEqual(readdirSync('saves'), ['game.json']);
});

test('a save that another program has open is waited for, within --wait', async () => {
  await call('new');
  const file = openSync('saves/game.json', 'r');
  const { code, err } = await start('mark 0 1 --wait 0.2').done;
  assert.equal(code, 3);
  assert.match(err, /another program still has/);
  const writer = start('mark 0 0');
  await until(() => existsSync('saves/game.json.lock'));
  await pause(300);
  closeSync(file);
  await outputOf(writer);
  assert.deepEqual(savedMoves(), ['mark 0 0']);
});

test('a writer that is killed leaves the save whole, and holds nobody up', async () => {
  await call('new');
  // The open file keeps the writer from finishing.
  const file = openSync('saves/game.json', 'r');
  const writer = start('mark 0 1');
  await until(() => existsSync('saves/game.json.lock'));
  writer.kill('SIGKILL');
  await writer.done;
  closeSync(file);
  await call('mark 0 0 --wait 1');
  assert.deepEqual(savedMoves(), ['mark 0 0']);
  assert.deepEqual(readdirSync('saves'), ['game.json', 'game.json.replaced']);
});

test('restore swaps a replaced game back', async () => {
  for (const words of ['new', 'mark 0 3', 'reset', 'restore']) await call(words);
  assert.deepEqual(savedMoves(), ['mark 0 3']);
});

test('a new game that is refused leaves the save and the kept game as they were', async () => {
  for (const words of ['new', 'mark 1 1', 'new', 'mark 2 2']) await call(words);
  const files = () => readdirSync('saves').map((name) => readFileSync(`saves/${name}`, 'utf8'));
  const before = files();
  for (const held of ['saves/game.json', 'saves/game.json.replaced']) {
    for (const word of ['new', 'restore']) {
      const file = openSync(held, 'r');
      const { code } = await start(`${word} --wait 0.2`).done;
      closeSync(file);
      assert.deepEqual([code, files()], [3, before]);
    }
  }
});

test('pipes take CRLF, and a reader may leave early', async () => {
  const piped = (input, words) => {
    const child = start(words);
    child.stdin.end(input.replaceAll('\n', '\r\n'));
    return outputOf(child);
  };
  await piped('.x.\n...\n', 'new --board -');
  assert.match(await piped('clear 0 0\nmark 0 1\n', 'run'), /Turn 2/);
  assert.equal(await piped(readFileSync('saves/game.json', 'utf8'), 'status -s -'), 'playing\n');
  const endless = spawn(process.execPath, [
    COMMAND,
    'simulate',
    '--games=100000000',
    '--results=-',
  ]);
  await once(endless.stdout, 'data');
  endless.stdout.destroy();
  assert.deepEqual(await once(endless, 'exit'), [0, null]);
});

test('simulate gives the same result on two threads as on one', async () => {
  const wins = async (jobs) =>
    JSON.parse(await call(`simulate beginner --games 200 --seed a --json --jobs ${jobs}`)).wins;
  assert.equal(await wins(2), await wins(1));
});

/** A bot that answers with CRLF. It can be told to stay up after its input ends. */
const BOT = `
require('fs').writeFileSync('bot.pid', String(process.pid));
if (process.argv[2] === 'stay up') setInterval(() => {}, 1000);
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { status, playerGrid, cols } = JSON.parse(line);
  const cell = playerGrid.join('').indexOf('o');
  if (status === 'playing') process.stdout.write(\`clear \${Math.floor(cell / cols)} \${cell % cols}\\r\\n\`);
});`;
const botId = () => Number(existsSync('bot.pid') && readFileSync('bot.pid', 'utf8'));

for (const command of ['node "my bot.cjs" "stay up"', 'cd . && node "my bot.cjs"', 'bot']) {
  test(`the bot ${command} plays, and does not outlive the run`, async () => {
    writeFileSync('my bot.cjs', BOT);
    writeFileSync('bot.cmd', '@node "my bot.cjs"\r\n');
    const report = JSON.parse(
      await call('simulate beginner --games 5 --jobs 1 --json --bot', command),
    );
    assert.equal(report.forfeits, 0);
    assert.equal(isAlive(botId()), false);
  });
}

// Wine's cmd starts no program by a file's type, so its refusal is all that can be seen here.
test('a bot that is a script is handed to cmd', async () => {
  writeFileSync('bot.py', 'print("clear 0 0")');
  const { err } = await start('simulate beginner --games 1 --bot bot.py').done;
  assert.match(err, /recognize 'bot.py' as an internal or external command/);
});

test('a bot does not outlive a run that is killed', { timeout: 30_000 }, async () => {
  writeFileSync('bot.pid', '');
  const run = start('simulate --games 100000000 --jobs 1 --bot', 'node "my bot.cjs" "stay up"');
  await until(botId);
  run.kill('SIGKILL');
  await until(() => !isAlive(botId()));
});

test('the library shares a sealed save with the command', async () => {
  const key = '0123456789abcdef'.repeat(2);
  newSave('saves/game.json', { seal: true, key });
  updateSave('saves/game.json', (game) => game.mark(1, 1), { key });
  assert.equal(JSON.parse(await call('show --json')).playerGrid[1][1], 'M');
});
