import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { ENV } from './processes.ts';

export const TOKEN = 'a-token';
export const SIGNED_IN = `basic ${btoa(`x-access-token:${TOKEN}`)}`;

/** Listens on a free local port until the test ends, and returns the URL. */
export async function serve(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * Serves a bare repository through `git http-backend`, only to those who send `TOKEN`. Set `cue` to
 * a function of a request's kind (`fetch`, `blobs` or `push`). It may return `fail`, to refuse the
 * request, `lose`, to carry it out and then lose the answer, or `stall`, never to answer.
 */
export async function newGitServer(origin) {
  const server = { cue: () => undefined };
  server.url = await serve(async (request, response) => {
    const input = await buffer(request);
    if (String(request.headersDistinct.authorization) !== SIGNED_IN)
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    const { pathname, search } = new URL(request.url, server.url);
    const cue = server.cue(kindOf(pathname, String(input)));
    if (cue === 'fail') return response.writeHead(502).end();
    if (cue === 'stall') return;
    const { stdout } = spawnSync('git', [...SETTINGS, 'http-backend'], {
      input,
      env: {
        ...ENV,
        GIT_PROJECT_ROOT: origin,
        GIT_HTTP_EXPORT_ALL: '1',
        GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
        HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
        CONTENT_TYPE: request.headers['content-type'] ?? '',
        PATH_INFO: pathname.replace('/octo/game', ''),
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: request.method,
        REMOTE_USER: 'octo',
      },
    });
    if (cue === 'lose') return response.writeHead(502).end();
    const type = /Content-Type: (.*)/.exec(stdout)[1];
    response.setHeader('content-type', type).end(stdout.subarray(stdout.indexOf('\r\n\r\n') + 4));
  });
  return server;
}

/** As GitHub has them, so that partial clones work. */
const SETTINGS = ['-c', 'uploadpack.allowFilter=true', '-c', 'uploadpack.allowAnySHA1InWant=true'];

function kindOf(pathname, body) {
  if (pathname.endsWith('git-receive-pack')) return 'push';
  if (body.includes('command=ls-refs')) return 'fetch';
  // A partial clone asks for missing files without saying what it has.
  return body.includes('command=fetch') && !body.includes('have ') ? 'blobs' : 'other';
}
