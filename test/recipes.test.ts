import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { odds, parseSave } from '../src/index.ts';
import { linesIn } from './helpers/bots.ts';
import { blocks, savedFiles } from './helpers/docs.ts';
import { newFolder } from './helpers/folders.ts';
import { bombsOf, dealt, movesOf, play } from './helpers/games.ts';
import { needs, shell } from './helpers/processes.ts';

// What the recipes promise, beyond running as `docs.test.ts` checks.

const recipeWith = (text) =>
  blocks('sh', ['docs/recipes.md']).find(([, code]) => code.includes(text))[1];

async function played(script, env) {
  const folder = newFolder();
  const { code, out, err } = await shell(folder, script, env);
  expect([code, err]).toEqual([0, '']);
  return { out, game: parseSave(readFileSync(join(folder, 'saves/game.json'), 'utf8')) };
}

test('the pipe makes the same moves in a locale with a decimal comma', async (context) => {
  const definition = needs(context, '/usr/share/i18n/locales/fr_FR');
  const env = { LOCPATH: newFolder(), LANG: 'fr_FR' };
  const compile = `localedef -i ${definition} -f ISO-8859-1 ./fr_FR`;
  expect((await shell(env.LOCPATH, compile)).code).toBe(0);
  expect((await shell(env.LOCPATH, 'locale decimal_point', env)).out).toBe(',\n');
  const recipe = recipeWith('sort -k4');
  const [plain, french] = await Promise.all([played(recipe), played(recipe, env)]);
  expect(movesOf(french.game)).toEqual(movesOf(plain.game));
});

test('the chat relay takes one cell and nothing else, and posts a board with labels', async () => {
  const messages = [
    'reset',
    'finish',
    'undo',
    '0 0; finish',
    '0,0 0,1',
    '0,0\nreset',
    '-',
    '--help',
  ];
  const ignored = messages.map((message) => `relay '${message}'`).join('\n');
  const { out, game } = await played(`${recipeWith('relay()')}${ignored}\nrelay ' 40, 4'`);
  expect(movesOf(game)).toEqual(['clear 4 4']);
  expect(out).toMatch(/^```\n +0 +1 .* 8\n[^`]*\n 8 \|[^`]*```\n```\n.*off the board.*\n```\n$/);
});

test("the friend's board is the sender's", async () => {
  const { game } = await played(recipeWith('--game-id'));
  expect(bombsOf(game)).toBe(bombsOf(play(dealt('beginner', 'mine'), 'clear 4 4')));
});

test('the practice loop stops only at pairs, answers a hint, and deals again after a win', async () => {
  const folder = newFolder();
  const [, script] = savedFiles().find(([name]) => name === 'practise.sh');
  writeFileSync(join(folder, 'practise.sh'), script);
  // This learner asks for a hint and follows it, until a game has been reviewed.
  const learner = `
    mkfifo typed
    sh practise.sh medium < typed | tee shown | {
      exec 3> typed
      while read -r line; do
        case $line in
          'minesweeper '*) move=\${line#minesweeper } ;;
          'Type a move'*) [ "$is_done" ] && break; echo "\${move:-hint}" >&3; move= ;;
          'Press Enter'*) is_done=1; echo >&3 ;;
        esac
      done
    }
    cat shown`;
  const { code, out, err } = await shell(folder, learner);
  expect([code, err]).toEqual([0, '']);
  expect(out).toMatch(
    /two numbers together.*its proof.*YOU WON.*by logic alone.*two numbers together/s,
  );
  expect(out).not.toMatch(/longer argument|is a guess/);
});

test('each question has all of its proved moves, and an answer is graded by them', async (context) => {
  needs(context, 'jq');
  const folder = newFolder();
  const { code, out } = await shell(
    folder,
    `${recipeWith('questions.jsonl')}
    jq -r '.id + " " + .proved[-1]' questions.jsonl | while read -r id verb row col; do
      grade "$id" "\${verb^}: ($row, $col)"
      grade "$id" "$([ "$verb" = mark ] && echo clear || echo mark) $row $col"
      grade "$id" "Do not $verb $row $col"
    done`,
  );
  expect([code, out.split('\n').slice(1).join(' ')]).toEqual([
    0,
    'right wrong unreadable '.repeat(6),
  ]);
  for (const { id, position, bombs, proved } of linesIn(join(folder, 'questions.jsonl'))) {
    const [level] = id.split('-');
    const game = dealt(level === 'hard' ? 'expert' : 'beginner', id, { logic: level });
    const answer = bombsOf(game).split('/');
    const playerGrid = position.map((row) => row.replaceAll('0', ' '));
    const moves = odds({ playerGrid, bombs }).odds.flatMap((chances, row) =>
      chances.flatMap((chance, col) => {
        if (playerGrid[row][col] !== 'o' || chance % 1 !== 0) return [];
        return `${answer[row][col] === 'x' ? 'mark' : 'clear'} ${row} ${col}`;
      }),
    );
    expect([proved, proved.length > 0]).toEqual([moves, true]);
  }
});
