import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const KEY = 'a key';
const MODEL = 'stand-in';

/** Returns the cells of a prompt's board, by the labels that a model would read. */
export function cellsIn(prompt) {
  const [labels, ...rows] = prompt
    .split('\n')
    .filter((line) => /^[\s\doM]+$/.test(line))
    .map((line) => line.trim().split(/\s+/));
  return rows.flatMap(([row, ...symbols]) =>
    symbols.map((symbol, at) => ({ row, col: labels[at], symbol })),
  );
}

export function firstHiddenIn(prompt) {
  return cellsIn(prompt).find(({ symbol }) => symbol === 'o');
}

/**
 * Starts a stand-in for OpenAI's `POST /v1/chat/completions` on loopback, and returns the environment
 * that leads to it. `reply` maps a prompt to the message's content, or to an error's `status` and `code`.
 */
export async function startModel(reply) {
  function answer({ method, url, headers }, { model, messages }) {
    if (method !== 'POST' || url !== '/v1/chat/completions')
      return { status: 404, code: 'unknown_url' };
    if (headers.authorization !== `Bearer ${KEY}`) return { status: 401, code: 'invalid_api_key' };
    if (headers['content-type'] !== 'application/json' || model !== MODEL)
      return { status: 400, code: 'invalid_request_error' };
    return reply(messages.findLast(({ role }) => role === 'user').content);
  }
  const server = createServer(async (request, response) => {
    const content = answer(request, await json(request));
    const choice = { index: 0, finish_reason: 'stop', message: { role: 'assistant', content } };
    const body = content?.status
      ? { error: { message: 'Refused.', type: content.code, param: null, code: content.code } }
      : {
          id: 'chatcmpl-1',
          object: 'chat.completion',
          created: 0,
          model: MODEL,
          choices: [choice],
        };
    response.writeHead(content?.status ?? 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const address = `http://127.0.0.1:${server.address().port}/v1`;
  return { OPENAI_BASE_URL: address, OPENAI_API_KEY: KEY };
}
