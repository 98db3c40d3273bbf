import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** A small API on a free port, with the noise that real ones have. `hoursLater` sets its clock ahead. */
export async function openShop(price: number, hoursLater: number) {
  const now = () => new Date(Date.now() + hoursLater * 3_600_000);
  const orders = new Map<string, object>();
  const server = createServer(async (request, response) => {
    const { method, url = '', headers } = request;
    const sent = await text(request);
    let body = orders.get(url.split('/')[2]) ?? {
      items: [{ sku: 'pen', price, listed_at: '2019-03-04T08:12:45Z' }],
      generated_at: now(),
    };
    if (method === 'POST') {
      const id = `ord_${randomBytes(12).toString('base64').replace(/\W/g, 'x')}`;
      orders.set(
        id,
        (body = {
          id,
          ...JSON.parse(sent),
          total: price,
          created_at: now(),
          url: `http://${headers.host}/orders/${id}`,
        }),
      );
    }
    const payload =
      url === '/'
        ? '<!doctype html><link rel="icon" href="data:,">'
        : JSON.stringify({ ...body, took_ms: randomInt(1, 10 ** randomInt(1, 5)) });
    response.writeHead(method === 'POST' ? 201 : 200, {
      Date: now().toUTCString(),
      'Content-Type': url === '/' ? 'text/html' : 'application/json',
      'Content-Length': Buffer.byteLength(payload),
      'X-Request-Id': randomUUID(),
      'X-Runtime': `0.${randomInt(1, 10 ** randomInt(1, 6))}`,
      'Set-Cookie': `sid=${randomBytes(12).toString('hex')}; Path=/; HttpOnly`,
    });
    response.end(payload);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => void server.close().closeAllConnections(),
  };
}
