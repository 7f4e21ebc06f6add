import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Call } from '../../src/cli/call.ts';
import { main, wholeProgram } from '../../src/cli/main.ts';
import { newFolder, ROOT } from './folders.ts';

function outputOf(kind, columns, rows) {
  const chunks = [];
  return {
    write: (data) => chunks.push(Buffer.from(data)) > 0,
    kind: () => kind,
    columns: () => columns,
    rows: () => rows,
    bytes: () => Buffer.concat(chunks),
  };
}

/**
 * The command in this process, with a save of its own. Arguments are a list, or words in a string.
 */
export function newCli(run = main) {
  const folder = newFolder();
  const savePath = join(folder, 'game.json');
  async function cli(args, { input = '', env, kind = 'pipe', columns = 80, rows = 100 } = {}) {
    const [stdout, stderr] = [outputOf(kind, columns, rows), outputOf(kind, columns, rows)];
    const code = await run(Array.isArray(args) ? args : args.split(' ').filter(Boolean), {
      env: { MINESWEEPER_SAVE: savePath, ...env },
      readInput: () => Buffer.from(input),
      stdout,
      stderr,
      buildFolder: join(ROOT, 'dist'),
    });
    return {
      code,
      out: String(stdout.bytes()),
      err: String(stderr.bytes()),
      bytes: stdout.bytes(),
    };
  }
  return Object.assign(cli, {
    folder,
    savePath,
    saved: () => readFileSync(savePath, 'utf8'),
    json: async (args, options) => JSON.parse((await cli(`${args} --json`, options)).out),
    grid: async () => (await cli('show -f grid')).out.trim().replaceAll('\n', '/'),
    file(name, content) {
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    },
  });
}

/** `newCli` with a game on a board that is spelled out, after some commands. */
export async function cliOn(board, ...commands) {
  const cli = newCli();
  await cli('new --board -', { input: board.replaceAll('/', '\n') });
  for (const command of commands) await cli(command);
  return cli;
}

/** The declarations of every command. */
export const newProgram = () => wholeProgram(new Call({ env: {} }));
