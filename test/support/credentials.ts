import { createHash } from 'node:crypto';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

/** Invented credentials from a seed. They are built at run time, so that no scanner finds one in this repository. */
export function inventor(seed: number | string = 0) {
  let count = 0;
  const bytes = (length: number) =>
    createHash('shake256', { outputLength: length }).update(`${seed}/${count++}`).digest();
  const from = (alphabet: string, length: number) =>
    Array.from(bytes(length), (byte) => alphabet[byte % alphabet.length]).join('');
  const hex = (length: number) => from('0123456789abcdef', length);
  const token = (length = 40) => from(`${LETTERS}0123456789`, length);
  const encoded = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
  return {
    from,
    hex,
    token,
    bytes,
    digits: (length: number) => from('1357924680', length),
    capitals: (length: number) => from('ABCDEFGHIJKLMNOPQRSTUVWXYZ234567', length),
    uuid: () => `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}`,
    github: () => ['ghp', token(36)].join('_'),
    password: () => `${from(LETTERS, 7)}!${from('13579', 3)}`,
    jwt: (claims: object = { sub: token(8) }) => [encoded({ alg: 'HS256' }), encoded(claims), token(43)].join('.'),
    pem: (kind = 'RSA PRIVATE', length = 300) =>
      `-----BEGIN ${kind} KEY-----\n${bytes(length)
        .toString('base64')
        .replace(/.{1,64}/g, '$&\n')}-----END ${kind} KEY-----\n`,
  };
}

/** The value of a Basic `Authorization` header. */
export const basic = (text: string) => `Basic ${Buffer.from(text).toString('base64')}`;

/** A vcrpy cassette of one exchange, as JSON. */
export function cassetteOf({ path = '/me', sent = null, sentHeaders = {}, headers = {}, body = {} }: any = {}) {
  const string = typeof body === 'string' ? body : JSON.stringify(body);
  const request = {
    method: sent ? 'POST' : 'GET',
    uri: `https://shop.example${path}`,
    body: sent,
    headers: sentHeaders,
  };
  return { interactions: [{ request, response: { status: { code: 200 }, headers, body: { string } } }] };
}
