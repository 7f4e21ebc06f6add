import * as core from '@actions/core';
import { context, getOctokit } from '@actions/github';
import { defaults } from '@actions/github/lib/utils';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { main } from './main.ts';
import type { Inputs, Issue } from './runner.ts';

const MAX_WAIT_SECONDS = 120;
const MAX_WAITS = 3;
/** How long git or the API may be silent before that counts as a failure. */
const STALL_SECONDS = 30;

function inputs(): Inputs {
  const [moves, options, save, key, readme, token] = [
    'moves',
    'new',
    'save',
    'key',
    'readme',
    'token',
  ].map((name) => core.getInput(name));
  return {
    moves,
    new: options,
    save: save || 'saves/game.json',
    key,
    readme,
    token,
    commit: core.getBooleanInput('commit'),
  };
}

/** Waits out a short rate limit, such as the one on comments in a minute. */
function isWorthWaiting(seconds: number, _request: object, _api: object, tries: number): boolean {
  return seconds <= MAX_WAIT_SECONDS && tries < MAX_WAITS;
}

function openedIssue(token: string): Issue | undefined {
  const { issue, action } = context.payload;
  if (context.eventName !== 'issues' || action !== 'opened' || !issue) return undefined;
  const throttle = { onRateLimit: isWorthWaiting, onSecondaryRateLimit: isWorthWaiting };
  const fetch = (url: string, options: RequestInit) =>
    defaults.request?.fetch(url, { ...options, signal: AbortSignal.timeout(STALL_SECONDS * 1000) });
  const issues = () =>
    getOctokit(token, { throttle, request: { fetch } }, retry, throttling).rest.issues;
  const target = { ...context.repo, issue_number: issue.number };
  return {
    title: String(issue.title),
    author: String(issue.user?.login ?? ''),
    comment: async (body) => issues().createComment({ ...target, body }),
    close: async () => issues().update({ ...target, state: 'closed' }),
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
  const given = inputs();
  const { owner, repo } = context.repo;
  const { repository } = context.payload;
  // A scheduled run's payload may not say. A needless warning is better than a missing one.
  const isPublic = repository?.private !== true;
  await main({
    inputs: given,
    workspace: process.env.GITHUB_WORKSPACE ?? process.cwd(),
    serverUrl: context.serverUrl,
    repository: `${owner}/${repo}`,
    ref: context.ref ?? '',
    isPublic,
    isProfile:
      isPublic &&
      owner.toLowerCase() === repo.toLowerCase() &&
      repository?.owner?.type !== 'Organization',
    isIssueEvent: context.eventName === 'issues',
    issue: openedIssue(given.token),
    stallSeconds: STALL_SECONDS,
    log: core.info,
    warn: core.warning,
    fail: core.setFailed,
    setOutput: core.setOutput,
    addToSummary,
  });
}

// There is no signal handler, so that a signal ends the run at once: see `store/guard.ts`.
start().catch((error) => core.setFailed(String(error)));
