import { setTimeout as pause } from 'node:timers/promises';
import { context, getOctokit } from '@actions/github';
import { defaults } from '@actions/github/lib/utils';
import { retry } from '@octokit/plugin-retry';
import type { Issue } from './runner.ts';

// Answers an issue through GitHub's API, within its rate limits.

/** Without one, GitHub takes an older version, and Octokit logs that it is deprecated. */
const API_VERSION = '2026-03-10';
const MAX_WAIT_SECONDS = 120;
const MAX_WAITS = 3;
/** GitHub asks for this pause where a rate limit names none. */
const DEFAULT_WAIT_SECONDS = 60;
/** The plugin's own list, and 429, which it would send again without waiting for the limit. */
const NOT_RETRIED = [400, 401, 403, 404, 410, 422, 429, 451];

/** What Octokit throws. */
interface ApiError {
  readonly status?: number;
  readonly message: string;
  readonly response?: { readonly headers: Record<string, string | undefined> };
}

/** Returns the seconds until a rate limit ends, or undefined for any other failure. */
function secondsToWait({ status, message, response }: ApiError): number | undefined {
  if (status !== 429 && !(status === 403 && /rate limit/i.test(message))) return undefined;
  const headers = response?.headers ?? {};
  const isSpent = headers['x-ratelimit-remaining'] === '0';
  const untilReset = isSpent && Number(headers['x-ratelimit-reset']) + 1 - Date.now() / 1000;
  return Number(headers['retry-after']) || untilReset || DEFAULT_WAIT_SECONDS;
}

/** Returns the issue whose opening started this run, if one did. */
export function openedIssue(token: string, stallSeconds: number): Issue | undefined {
  const { issue, action } = context.payload;
  if (context.eventName !== 'issues' || action !== 'opened' || !issue) return undefined;
  const fetch = (url: string, options: RequestInit) =>
    defaults.request?.fetch(url, { ...options, signal: AbortSignal.timeout(stallSeconds * 1000) });
  const options = { retry: { doNotRetry: NOT_RETRIED }, request: { fetch } };
  const issues = () => getOctokit(token, options, retry).rest.issues;
  /** A limit that was too long to wait out. GitHub may ban a token that asks during one. */
  let longLimit: unknown;
  async function send(request: () => Promise<unknown>): Promise<unknown> {
    for (let waits = 0; longLimit === undefined; waits++) {
      try {
        return await request();
      } catch (error) {
        const seconds = secondsToWait(error as ApiError);
        if (seconds === undefined) throw error;
        if (seconds > MAX_WAIT_SECONDS || waits === MAX_WAITS) longLimit = error;
        else await pause(Math.max(seconds, 1) * 1000);
      }
    }
    throw longLimit;
  }
  const headers = { 'x-github-api-version': API_VERSION };
  const target = { ...context.repo, issue_number: issue.number, headers };
  return {
    title: String(issue.title),
    author: String(issue.user?.login ?? ''),
    comment: (body) => send(() => issues().createComment({ ...target, body })),
    close: () => send(() => issues().update({ ...target, state: 'closed' })),
  };
}
