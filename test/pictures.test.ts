import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { closeBrowser, openReadme } from './helpers/browser.ts';
import { newFolder, ROOT } from './helpers/folders.ts';
import { shell } from './helpers/processes.ts';
import { runAction } from './helpers/repository.ts';

// `npm run picture` runs these tests, and saves what they see as the pictures of the docs.

afterAll(closeBrowser);

test('the picture of a hint is the real output', async () => {
  const steps = ['new beginner --seed 225', 'auto --steps 4', 'hint -f svg'];
  const { out } = await shell(ROOT, steps.map((words) => `minesweeper ${words} -s -`).join(' | '));
  await expect(out).toMatchFileSnapshot('../docs/board.svg');
});

/** Plays some clicks, and opens the README at a phone's width. */
async function onPhone(context, size, cells) {
  const folder = newFolder();
  const inputs = { commit: false, key: '', readme: 'README.md', new: `${size} --seed 3` };
  await runAction(folder, inputs, { isPublic: false });
  for (const cell of cells)
    await runAction(folder, inputs, {
      title: `minesweeper: clear ${cell} in game 1`,
      author: 'octocat',
      isPublic: false,
    });
  const page = await openReadme(context, folder, {
    viewport: { width: 360, height: 200 },
    deviceScaleFactor: 2,
  });
  const layout = await page.locator('table:has(img)').evaluate((table) => {
    const boxes = Array.from(table.querySelectorAll('img'), (image) =>
      image.getBoundingClientRect(),
    );
    return {
      lines: new Set(boxes.map(({ top }) => top)).size,
      heights: [...new Set(boxes.map(({ height }) => height))],
      scrolls: table.scrollWidth > table.clientWidth,
    };
  });
  return { page, layout };
}

test("the README's beginner board fits a phone", async (context) => {
  const { page, layout } = await onPhone(context, 'beginner', ['4,4', '2,7', '3,6']);
  expect(layout).toEqual({ lines: 10, heights: [28], scrolls: false });
  if (import.meta.env.MODE !== 'picture') return;
  await page.setViewportSize({ width: 480, height: 200 });
  await page.screenshot({ path: join(ROOT, 'docs/readme-board.png'), fullPage: true });
});

test('an expert board scrolls there, and keeps each row on one line', async (context) => {
  const { layout } = await onPhone(context, 'expert', ['8,15']);
  expect(layout).toEqual({ lines: 17, heights: [28], scrolls: true });
});
