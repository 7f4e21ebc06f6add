import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { paired, RELEASE, report, wallTime } from './measure.ts';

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

export function action() {
  const [now, before] = ['git ls-files | tar -cT -', `git archive ${RELEASE}`].map(coldStart);
  const { ms, ratio } = paired(now, before, 15);
  // Most of the time is npm's, which varies by this much.
  report("the action's start", ratio, `x ${RELEASE}`, {
    atMost: 1.05,
    detail: `${ms.toFixed(0)} ms`,
  });
  report('what it installs', now.megabytes, 'MB', { atMost: 50 });
}
