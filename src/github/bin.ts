import * as core from '@actions/core';
import { context, getOctokit } from '@actions/github';
import { main } from './main.ts';
import type { Inputs, Issue } from './runner.ts';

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

function openedIssue(token: string): Issue | undefined {
  const { issue, action } = context.payload;
  if (context.eventName !== 'issues' || action !== 'opened' || !issue) return undefined;
  return {
    title: String(issue.title),
    author: String(issue.user?.login),
    async answer(body) {
      const { issues } = getOctokit(token).rest;
      const target = { ...context.repo, issue_number: issue.number };
      await issues.createComment({ ...target, body });
      await issues.update({ ...target, state: 'closed' });
    },
  };
}

async function start(): Promise<void> {
  const given = inputs();
  await main({
    inputs: given,
    workspace: process.env.GITHUB_WORKSPACE ?? process.cwd(),
    serverUrl: context.serverUrl,
    repository: `${context.repo.owner}/${context.repo.repo}`,
    ref: context.ref ?? '',
    // A scheduled run's payload may not say. A needless warning is better than a missing one.
    isPublic: context.payload.repository?.private !== true,
    isIssueEvent: context.eventName === 'issues',
    issue: openedIssue(given.token),
    log: core.info,
    warn: core.warning,
    fail: core.setFailed,
    setOutput: core.setOutput,
    addToSummary: async (markdown) => void (await core.summary.addRaw(markdown).write()),
  });
}

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    core.setFailed(
      'The run was stopped. The repository is whole: it has all of the move, or none of it.',
    );
    process.exit();
  });
}

start().catch((error) => core.setFailed(String(error)));
