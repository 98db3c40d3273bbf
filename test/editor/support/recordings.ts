import { gzipSync } from 'node:zlib';

/** A recorded exchange with a request id in a flat header list and a timestamp in an escaped body. */
export function exchange(take: number, body: object = {}): object[] {
  const time = new Date(Date.UTC(2025, 2, 4 + take, 10, 15, 30));
  const requestId = `${take}f3c9a7e-52d1-4b8a-9c64-0e7d21b5a8f${take}`;
  return [
    {
      method: 'GET',
      path: '/v1/plants/7',
      status: 200,
      rawHeaders: ['Content-Type', 'application/json', 'Date', time.toUTCString(), 'X-Request-Id', requestId],
      body: JSON.stringify({ name: 'Fern', price: 12, fetchedAt: time.toISOString(), ...body }),
    },
  ];
}

/** The rules that cover all that moves in `exchange`. */
export const EXCHANGE_RULES = {
  headers: ['rawHeaders'],
  decode: ['body'],
  mask: ['date', 'x-request-id', 'fetchedAt'],
};

/** The same as nock writes it, with the body in the response. */
export function shop(take: number, name: string, body: object = {}): object[] {
  const [{ rawHeaders }] = exchange(take) as any[];
  // A second that all fixtures shared would be taken for a scrubber's constant.
  rawHeaders[3] = new Date(Date.parse(rawHeaders[3]) + 1000 * name.charCodeAt(0)).toUTCString();
  return [
    {
      scope: 'https://shop.test',
      method: 'GET',
      path: `/plants/${name}`,
      status: 200,
      rawHeaders,
      response: { name, price: 12, stock: 3, ...body },
    },
  ];
}

/** The same as Ruby's VCR writes it. */
export function cassette(take: number, price = 12): string {
  const [{ rawHeaders }] = exchange(take) as any[];
  return `---
http_interactions:
- request:
    method: get
    uri: https://shop.test/plants/7
  response:
    status:
      code: 200
    headers:
      Date:
      - ${rawHeaders[3]}
      X-Request-Id:
      - ${rawHeaders[5]}
    body:
      string: '{"name":"Fern","price":${price}}'
`;
}

/** Two exchanges as nock writes them with gzip in hex, each with a request id in its body. */
export function gzipped(price: number): object[] {
  return ['orders', 'carts'].map((name, at) => ({
    scope: 'https://shop.test',
    method: 'POST',
    path: `/${name}`,
    status: 201,
    response: [
      gzipSync(JSON.stringify({ requestId: `${at}f3c9a7e-52d1-4b8a-9c64-0e7d21b5a8f1`, price })).toString('hex'),
    ],
  }));
}
