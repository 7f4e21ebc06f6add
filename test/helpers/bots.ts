import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { newCli } from './cli.ts';

export const linesIn = (path) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/**
 * Returns the command of a bot in Node. `answer` is the source of a function from a view to a line.
 * It gets the names of the hidden cells too. Each view is logged to `views` in the folder.
 */
export function nodeBot(cli, answer, name = 'bot') {
  const source = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    require('fs').appendFileSync(__dirname + '/views', line + '\\n');
    const view = JSON.parse(line);
    const hidden = view.playerGrid.flatMap((symbols, row) =>
      [...symbols].flatMap((symbol, col) => (symbol === 'o' ? [row + ',' + col] : [])));
    if (view.status === 'playing') console.log((${answer})(view, hidden));
  });`;
  return `"${process.execPath}" ${cli.file(`${name}.cjs`, source)}`;
}

export const FIRST_CELL = "(view, hidden) => 'clear ' + hidden[0]";

/** Runs `simulate --json` with the seed `s` and the player `p`, and returns its report and the lines of its results. */
export async function simulate(words, bot, cli = newCli()) {
  const results = join(cli.folder, 'results.jsonl');
  const result = await cli([
    'simulate',
    '--json',
    '--seed=s',
    `--results=${results}`,
    ...(bot ? ['--player=p', '--bot', bot] : []),
    ...words.split(' '),
  ]);
  return { ...result, report: JSON.parse(result.out), games: linesIn(results) };
}
