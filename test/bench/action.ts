import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { paired, report, wallTime } from './measure.ts';

/** Returns the script of the first step in action.yml, which installs and builds. */
function buildStep(folder) {
  return /run: \|?(.*?)\n +- name: Play/s.exec(readFileSync(join(folder, 'action.yml'), 'utf8'))[1];
}

/** The action's first step, each time on fresh sources and with an empty cache. */
function coldStart(archive) {
  const start = {
    time() {
      const folder = mkdtempSync(join(tmpdir(), 'minesweeper-action-'));
      execSync(`${archive} | tar -xC '${folder}'`);
      const env = {
        ...process.env,
        GITHUB_ACTION_PATH: folder,
        npm_config_cache: `${folder}/cache`,
      };
      const ms = wallTime(() => execSync(buildStep(folder), { env, stdio: 'pipe' }));
      const [kilobytes] = String(execSync('du -sk node_modules', { cwd: folder })).split('\t');
      start.megabytes = (kilobytes * 1024) / 1e6;
      rmSync(folder, { recursive: true });
      return ms;
    },
  };
  return start;
}

/** Beside 7e7df5c, which installed the whole toolchain. */
export function action() {
  const [now, before] = ['git ls-files | tar -cT -', 'git archive 7e7df5c'].map(coldStart);
  const { ms, ratio } = paired(now, before, 5);
  report("the action's start", ratio, 'x 7e7df5c', { atMost: 0.33, detail: `${ms.toFixed(0)} ms` });
  report('what it installs', now.megabytes, 'MB', {
    atMost: 50,
    detail: `${before.megabytes.toFixed(0)} MB in 7e7df5c`,
  });
}
