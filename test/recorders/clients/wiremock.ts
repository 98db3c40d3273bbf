import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const VERSION = '3.13.2';
const HOME = join(__dirname, '../../../.cache/wiremock');
const JAR = join(HOME, `node_modules/wiremock/build/wiremock-standalone-${VERSION}.jar`);

/** Places an order through WireMock's recorder, with the list of items kept in a side file. */
export async function recordWithWireMock(cwd: string, shop: string) {
  if (!existsSync(JAR))
    execFileSync('npm', ['install', '--prefix', HOME, '--ignore-scripts', '--no-audit', `wiremock@${VERSION}`]);
  const root = join(cwd, 'src/test/resources');
  mkdirSync(root, { recursive: true });
  const words = ['-XX:TieredStopAtLevel=1', '-jar', JAR, '--port=0', '--bind-address=127.0.0.1', `--root-dir=${root}`];
  const server = spawn('java', words, { stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = once(server, 'exit');
  try {
    let port;
    for await (const line of createInterface(server.stdout)) if ((port = /^port:\s+(\d+)/.exec(line)?.[1])) break;
    const call = async (path: string, body?: object): Promise<any> => {
      const sent = body && {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify(body),
      };
      return (await fetch(`http://127.0.0.1:${port}${path}`, sent)).text();
    };
    await call('/__admin/recordings/start', { targetBaseUrl: shop, extractBodyCriteria: { textSizeThreshold: '100' } });
    await call('/items');
    await call(`/orders/${JSON.parse(await call('/orders', { sku: 'pen' })).id}`);
    await call('/__admin/recordings/stop', {});
  } finally {
    server.kill();
    await ended;
  }
}
