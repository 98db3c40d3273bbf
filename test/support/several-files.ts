import { createHash } from 'node:crypto';

const UUIDS = [
  '7b1e4c52-93af-4d0e-8a61-2f5c9d7e3b10',
  'e04d9a37-61c8-4b5f-9d22-c81a7f60b4e9',
  '3f2b8c1e-9a47-4d02-b6e1-5c7d90aa41f3',
];
const timeOf = (take: number) => new Date(Date.UTC(2030, take, 1, 10, 11, 12));
const bodyOf = (take: number, price: number) => JSON.stringify({ generatedAt: timeOf(take), price });

/** A HAR whose body is in a file that is named by its hash. */
export function playwright(take: number, price = 1) {
  const body = bodyOf(take, price);
  const _file = `${createHash('sha1').update(body).digest('hex')}.json`;
  const entry = {
    startedDateTime: timeOf(take),
    request: { method: 'GET', url: 'https://shop.test/cart', headers: [] },
    response: { status: 200, headers: [], content: { mimeType: 'application/json', _file } },
  };
  return { 'fixtures/cart.har': { log: { entries: [entry] } }, [`fixtures/${_file}`]: body };
}

/** A mapping and its body, both named anew. */
export function wiremock(take: number, price = 1) {
  const [uuid, name] = [UUIDS[take], `cart-${UUIDS[take]}.json`];
  const response = {
    status: 200,
    bodyFileName: name,
    headers: { Date: timeOf(take).toUTCString(), 'Content-Type': 'application/json' },
  };
  return {
    [`fixtures/mappings/${name}`]: { id: uuid, uuid, request: { method: 'GET', url: '/cart' }, response },
    [`fixtures/__files/${name}`]: bodyOf(take, price),
  };
}
