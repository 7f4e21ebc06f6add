import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasSameText, withBoard } from '../../src/github/page.ts';
import { newFolder, ROOT } from '../helpers/folders.ts';
import { runAction, writeFiles } from '../helpers/repository.ts';

const [START, END] = ['<!-- minesweeper -->', '<!-- /minesweeper -->'];
const PAIR = `${START}\n${END}\n`;
const FIXTURES = join(ROOT, 'test/fixtures/readme');
/** Pages that hold nothing but a board, as each release wrote them. */
const RELEASED = readdirSync(FIXTURES).map((name) => [
  name,
  readFileSync(join(FIXTURES, name), 'utf8'),
]);
const OLD = RELEASED[0][1];
const NEW = RELEASED.at(-1)[1];
const BOARD = NEW.slice(START.length, -END.length - 1).trim();
const drawn = (page) => withBoard(Buffer.from(page, 'latin1'), BOARD).toString('latin1');

test.each(RELEASED)('the board of %s is replaced whole', (_, page) => {
  expect(drawn(`Above\n${page}Below`)).toBe(`Above\n${NEW}Below`);
  expect(hasSameText(Buffer.from(page), Buffer.from(NEW))).toBe(true);
});

test('every other byte stays, and the line ends match', () => {
  const page = (block) => `\xef\xbb\xbf\xff \`${START}\`\n${block}$& end`.replaceAll('\n', '\r\n');
  expect(drawn(page(OLD))).toBe(page(NEW));
});

test.each([
  `\`\`\`html\n${PAIR}\`\`\`\n`,
  `\`\`\`html\n${OLD}\`\`\`\n`,
  `~~~~\n\`\`\`\n${PAIR}~~~\n~~~~\n`,
  `1. \`\`\`\n   ${PAIR}   \`\`\`\n`,
  `\n    ${START}\n    ${END}\n\nA paragraph.\n`,
  `\n    ${START}\n\nA paragraph.\n`,
  `<pre>\n${PAIR}</pre>\n`,
  `Add \`\` ${START} \`\` and \`${END}\`.\n`,
  `Put ${START} and ${END} in your page.\n`,
])('the markers in the example %# are left alone', (example) => {
  expect(drawn(example + PAIR + example)).toBe(example + NEW + example);
  expect(drawn(example)).toBe(`${example}\n${NEW}`);
});

test.each([
  ['markers on one line', `${START} ${END}\n`, NEW],
  ['indented markers', `<td>\n    ${START}\n    ${END}\n`, `<td>\n    ${NEW}`],
  ['a board between inline markers', `<td>${OLD.trim()}</td>`, `<td>${NEW.trim()}</td>`],
  ['a board after an indented marker', `    ${OLD}`, `    ${NEW}`],
  ['a placeholder', `${START}\nSoon\n${END}\n`, NEW.replace('\n', '\nSoon\n\n')],
  ['padded tables', OLD.replaceAll(' |', '   |').replaceAll(':--', ':----'), NEW],
  ['a copy outside the markers', `${BOARD}\n\n${OLD}`, `${BOARD}\n\n${NEW}`],
  ['a byte order mark', `\xef\xbb\xbf${START}${END}\n`, `\xef\xbb\xbf${NEW}`],
  ['a lone marker', `${START}\nMine\n`, `${START}\nMine\n\n${NEW.replace('\n', '\n\n')}`],
])('a page with %s', (_, page, expected) => {
  expect(drawn(page)).toBe(expected);
  expect(drawn(expected)).toBe(expected);
});

test.each(RELEASED)('the board of %s goes when its markers are moved or deleted', (_, page) => {
  const without = (...markers) =>
    markers.reduce((rest, marker) => rest.replace(`${marker}\n`, ''), page);
  for (const markers of [[START], [END], [START, END]])
    expect(drawn(`Above\n${without(...markers)}Below`)).toBe(`Above\n${NEW}Below`);
  expect(drawn(`${PAIR}Mine\n${without(START, END)}Below`)).toBe(`${NEW}Mine\nBelow`);
  expect(drawn(`Above\n${without(START, END)}Mine\n${PAIR}`)).toBe(`Above\nMine\n${NEW}`);
  expect(drawn(without(END).replace('</h3>\n\n', `</h3>\n${END}\n`))).toBe(NEW);
});

test('the check before a push sees a lost line wherever the markers are', () => {
  const page = `    ${START}\n\nMine\n\n${OLD}`;
  expect(hasSameText(Buffer.from(page), Buffer.from(page.replace('Mine', '')))).toBe(false);
});

/** What an owner might write. Much of it holds a marker, or resembles a part of a board. */
const ownersText = fc.constantFrom(
  ...['# Title', 'Some text.', '', '```', '~~~', '<pre>', '</pre>', START, END],
  ...[`    ${START}`, `\t${END}`, `> ${START}`, `- ${END}`, `\`\` ${START} \`\``],
  ...[`See ${START}`, `${END} ends it`, `From ${START} to ${END}.`, `A ${START}${END} pair`],
  '<div align="center">\n\nCentred\n\n</div>',
  '\n| Hall of fame | A | B | C |\n| :-- | --: | --: | --: |\n| ada | 1 | 2 | 3 |',
  '<h3>&#128163; My game</h3>',
  '<img src="logo.svg" width="28" align="top" alt="logo">',
);

test("wherever the markers are, two runs keep every line of the owner's, and one board", async () => {
  const folder = newFolder();
  const read = () => readFileSync(join(folder, 'README.md'), 'utf8');
  const insertions = fc.array(fc.tuple(fc.nat(), ownersText), { maxLength: 12, size: 'max' });
  const starts = fc.constantFrom('', PAIR, ...RELEASED.map(([, page]) => page));
  const property = fc.asyncProperty(starts, insertions, async (start, insertions) => {
    const parts = start.split('\n').map((text) => ({ text }));
    for (const [at, text] of insertions)
      parts.splice(at % (parts.length + 1), 0, { text, isOwners: true });
    const textOf = (parts) => parts.map(({ text }) => text).join('\n');
    writeFiles(folder, { 'README.md': textOf(parts), 'saves/game.json': '' });
    for (const moves of ['', 'clear 0 0']) {
      const inputs = { commit: false, readme: 'README.md', new: '--game-id 4x1:u4', moves };
      expect((await runAction(folder, inputs)).failures).toEqual([]);
    }
    const unseen = textOf(parts.filter(({ isOwners }) => isOwners))
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
    for (const line of read().split('\n')) if (line.trim() === unseen[0]) unseen.shift();
    expect(unseen).toEqual([]);
    expect(hasSameText(Buffer.from(textOf(parts)), Buffer.from(read()))).toBe(true);
    // Only the new board has four columns. A fence can hide the old one.
    expect(read().match(/col-3\.svg.*\n.*/g)).toEqual([expect.stringContaining('1-last.svg')]);
    if (!insertions.some(([, text]) => /```|~~~/.test(text)))
      expect(read().match(/<h3>.*(game|Game) \d|<(td nowrap|pre)></g)).toHaveLength(2);
  });
  await fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
});
