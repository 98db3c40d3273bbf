import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { inventor } from '../support/credentials';
import { itWith } from '../support/programs';
import { Sandbox } from '../support/sandbox';

const client = (name: string) => join(__dirname, 'replaying', name);
const PYTHON = '/usr/bin/python3';

/** Each records where it has no cassette, replays where it has one, and prints the answers. */
const CLIENTS = {
  nock: { probe: [process.execPath, '-v'], command: [process.execPath, client('client.cjs'), 'nock'] },
  Polly: { probe: [process.execPath, '-v'], command: [process.execPath, client('client.cjs'), 'polly'] },
  vcrpy: { probe: [PYTHON, '-c', 'import vcr, requests'], command: [PYTHON, client('client.py')] },
  VCR: { probe: ['ruby', '-rvcr', '-rwebmock', '-e', '1'], command: ['ruby', client('client.rb')] },
};

async function serve(body: object) {
  const server = createServer(({ url }, response) => {
    const text = Buffer.from(JSON.stringify(body));
    const sent = url === '/gzip' ? gzipSync(text) : text;
    const encoding = sent === text ? {} : { 'Content-Encoding': 'gzip' };
    response
      .writeHead(200, { 'Content-Type': 'application/json', 'Content-Length': sent.length, ...encoding })
      .end(sent);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

describe('real recorders after scrub', function () {
  this.timeout(120_000);

  for (const [name, { probe, command }] of Object.entries(CLIENTS)) {
    itWith(probe, `${name} replays a plain and a gzip body, each with its new length`, async () => {
      const body = { user: 'Ada', note: inventor().github() };
      const server = await serve(body);
      const SHOP = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
      const sandbox = new Sandbox();
      const env = { ...process.env, SHOP, NO_PROXY: '127.0.0.1', PYTHONDONTWRITEBYTECODE: '1' };
      const answers = async () =>
        JSON.parse((await promisify(execFile)(command[0], command.slice(1), { cwd: sandbox.folder, env })).stdout);

      const recorded = await answers().finally(() => server.close().closeAllConnections());
      assert.deepEqual(recorded, Array(2).fill({ body, hasItsLength: true }));
      assert.match(sandbox.expect(0, 'scrub').stdout, /1 secret scrubbed in 1 file/);
      assert.deepEqual(
        await answers(),
        Array(2).fill({ body: { ...body, note: 'REDACTED_GITHUB_TOKEN' }, hasItsLength: true }),
      );
    });
  }
});
