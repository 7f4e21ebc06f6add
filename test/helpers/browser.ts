import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './folders.ts';
import { needs } from './processes.ts';

/** The tests of a file share one browser, since it is slow to start. */
let browser = null;

/** Every file that opens a page must pass this to `afterAll`. */
export async function closeBrowser() {
  await browser?.close();
  browser = null;
}

/** Opens a page in the system's Chromium, until the test ends. `options` are Playwright's. */
export async function openInBrowser(context, url, options) {
  const executablePath = needs(context, 'chromium');
  const { chromium } = await import('playwright-core');
  browser ??= await chromium.launch({ executablePath });
  const page = await browser.newPage(options);
  context.onTestFinished(() => page.close());
  await page.goto(url);
  return page;
}

/** Opens a folder's README with GitHub's Markdown parser, its styles and its margins on a phone. */
export function openReadme(context, folder, options) {
  const body = execFileSync(needs(context, 'cmark-gfm'), ['--unsafe', '-e', 'table', 'README.md'], {
    cwd: folder,
  });
  const styles = readFileSync(join(ROOT, 'node_modules/github-markdown-css/github-markdown.css'));
  const head = `<!doctype html><meta charset="utf-8"><style>${styles} body { padding: 16px 30px }</style>`;
  writeFileSync(join(folder, 'README.html'), `${head}<body class="markdown-body">${body}`);
  return openInBrowser(context, pathToFileURL(join(folder, 'README.html')).href, options);
}
