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

/** The body of an answer. `choice` overrides fields of its one choice. */
export function completion(content, choice) {
  const message = { role: 'assistant', content };
  const choices = [{ index: 0, finish_reason: 'stop', message, ...choice }];
  const usage = { prompt_tokens: 2, completion_tokens: 1, total_tokens: 3 };
  return { body: { id: '1', object: 'chat.completion', created: 0, model: MODEL, choices, usage } };
}

export function refusal(status, code) {
  return { status, body: { error: { message: 'Refused.', type: code, param: null, code } } };
}

export const DROPPED = Symbol('The connection is closed with no answer.');

/**
 * Starts a stand-in for OpenAI's `POST /v1/chat/completions` on loopback, and returns the environment
 * that leads to it. `reply` maps a prompt to a message's text, to a `status` and a `body`, or to `DROPPED`.
 */
export async function startModel(reply) {
  function answer({ method, url, headers }, { model, messages }) {
    if (method !== 'POST' || url !== '/v1/chat/completions') return refusal(404, 'unknown_url');
    if (headers.authorization !== `Bearer ${KEY}`) return refusal(401, 'invalid_api_key');
    if (model !== MODEL) return refusal(404, 'model_not_found');
    return reply(messages.findLast(({ role }) => role === 'user').content);
  }
  const server = createServer(async (request, response) => {
    const given = answer(request, await json(request));
    if (given === DROPPED) return void request.socket.destroy();
    const { status = 200, body } = typeof given === 'string' ? completion(given) : given;
    // The header keeps the client's pauses between tries short.
    response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1' });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`, OPENAI_API_KEY: KEY };
}
