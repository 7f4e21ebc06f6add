import * as core from '@actions/core';
import { context } from '@actions/github';
import { wantsColour } from '../cli/colour.ts';
import { parsing } from '../errors.ts';
import { parseChoice } from '../formats/values.ts';
import { openedIssue } from './api.ts';
import { explain, main } from './main.ts';
import type { Inputs } from './runner.ts';

/** How long git or the API may be silent before that counts as a failure. */
const STALL_SECONDS = 30;

/** The runner leaves an empty input empty, so the defaults of `action.yml` are repeated here. */
function readInputs(): Inputs {
  const commit = core.getInput('commit') || 'true';
  const readCommit = () => parseChoice('The input "commit"', commit, ['true', 'false']);
  return {
    moves: core.getInput('moves'),
    new: core.getInput('new') || '--preset beginner',
    save: core.getInput('save') || 'saves/game.json',
    key: core.getInput('key'),
    readme: core.getInput('readme'),
    token: core.getInput('token'),
    commit: parsing('usage', readCommit) === 'true',
  };
}

/** The move has landed by now, so a failure is only a warning. */
async function addToSummary(markdown: string): Promise<void> {
  await core.summary
    .addRaw(markdown)
    .write()
    .catch((error) => core.warning(`The job summary could not be written. ${error}`));
}

async function start(): Promise<void> {
  const inputs = readInputs();
  const { owner, repo } = context.repo;
  const { repository } = context.payload;
  // A scheduled run's payload may not say. Asking for a key is better than showing the bombs.
  const isPublic = repository?.private !== true;
  await main({
    inputs,
    workspace: process.env.GITHUB_WORKSPACE ?? process.cwd(),
    serverUrl: context.serverUrl,
    repository: `${owner}/${repo}`,
    ref: context.ref ?? '',
    defaultRef: repository?.default_branch && `refs/heads/${repository.default_branch}`,
    isPublic,
    isProfile:
      isPublic &&
      owner.toLowerCase() === repo.toLowerCase() &&
      repository?.owner?.type !== 'Organization',
    isIssueEvent: context.eventName === 'issues',
    issue: openedIssue(inputs.token, STALL_SECONDS),
    stallSeconds: STALL_SECONDS,
    // The runner's log shows colour as a terminal does.
    hasColour: wantsColour('auto', process.env, () => 'terminal'),
    log: core.info,
    warn: core.warning,
    fail: core.setFailed,
    setOutput: core.setOutput,
    addToSummary,
  });
}

// There is no signal handler, so that a signal ends the run at once: see `store/guard.ts`.
start().catch((error) => core.setFailed(explain(error)));
