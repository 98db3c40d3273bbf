import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { shortenSecrets } from '../../../src/core/explain/value-text';
import { explain, learn } from '../diff/sides';
import { inventor } from '../../support/credentials';

const SECRETS = [1, 2].map((seed) => `Qx${seed}L${inventor(seed).token(20)}`);
const LEAK = /Vt9Rk4|Gu7Ne2/;

const holders: Record<string, (secret: string) => any> = {
  'an authorization header': (secret) => ({ headers: { Authorization: `Bearer ${secret}` } }),
  'a flat header list': (secret) => ({ rawHeaders: ['X-Api-Key', secret] }),
  'a list of names and values': (secret) => ({ queryString: [{ name: 'access_token', value: secret }] }),
  'a list of pairs': (secret) => ({ fields: [['password', secret]] }),
  'a cookie header': (secret) => ({ headers: { 'Set-Cookie': [`theme=1; Path=/`, `s=${secret}; HttpOnly`] } }),
  'a cookie jar': (secret) => ({ cookies: [{ name: 'x', value: secret }] }),
  'a password': (secret) => ({ user: { password: secret } }),
  'an object of credentials': (secret) => ({ secrets: { stripe: secret } }),
  'a JWT': (secret) => ({
    note: `use eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${secret} to sign in, and then go on to the next page`,
  }),
  'a signed URL': (secret) => ({
    url: `https://b.example/a/long/path/to/a/file.png?X-Amz-Algorithm=A&X-Amz-Signature=${secret}&v=1`,
  }),
  'a URL inside a URL': (secret) => ({ url: `https://a.example/?next=https%3A%2F%2Fb.example%2F%3Ftoken%3D${secret}` }),
  'a URL with a password': (secret) => ({ dsn: `postgres://app:${secret}@db/main` }),
  'a known prefix': (secret) => ({ output: `found ghp_${secret} in the log` }),
  'a key of a map': (secret) => ({ quota: { [`sk_live_${secret}`]: 1 } }),
  'a form': (secret) => ({ body: `grant_type=refresh&client_secret=${secret}` }),
  'a packed body': (secret) => ({ body: gzipSync(JSON.stringify({ refresh_token: secret })).toString('base64') }),
  'broken JSON in a string': (secret) => ({ log: `got {"apiKey": "${secret}", ` }),
  XML: (secret) => ({ body: `<Credentials><SessionToken>${secret}</SessionToken></Credentials>` }),
  'a private key': (secret) => ({
    pem: inventor()
      .pem('PRIVATE')
      .replace(/\n[^-]*/, `\n${secret}\n`),
  }),
  'a matcher': (secret) => ({ queryParameters: { api_key: { equalTo: secret } } }),
  'an old and a new value': (secret) => ({ password: { old: secret } }),
  'a parameter store': (secret) => ({ Name: '/db/password', Value: secret }),
  "Rails' key base": (secret) => ({ secret_key_base: secret }),
  multipart: (secret) => ({
    body: `--b\r\nContent-Disposition: form-data; name="password"\r\n\r\n${secret}\r\n--b--\r\n`,
  }),
  GraphQL: (secret) => ({ query: `mutation { login(user: "sam", password: "${secret}") { ok } }` }),
  'an XML attribute': (secret) => ({ body: `<add key="ApiKey" value="${secret}"/>` }),
  'an XML element with a namespace': (secret) => ({ log: `<wsse:Password Type="text">${secret}</wsse:Password>` }),
  'an env file': (secret) => ({ file: `HOST=db\nDB_PASSWORD=${secret}\n` }),
  'YAML text': (secret) => ({ file: `db:\n  password: ${secret}\n` }),
  'INI text': (secret) => ({ file: `[default]\naws_secret_access_key = ${secret}\n` }),
  'a connection string': (secret) => ({ target: `Server=db;User Id=app;Pwd=${secret};` }),
  "a URL's fragment": (secret) => ({ url: `https://a.example/back#access_token=${secret}&state=1` }),
  "a URL's query": (secret) => ({ url: `https://a.example/find?q=pen&api_key=${secret}` }),
  'a token that is a key': (secret) => ({ tokens: { [secret]: { requestId: `req_${secret.slice(0, 6)}81` } } }),
  'a command line': (secret) => ({ command: `curl -H 'X-Auth-Token: ${secret}' localhost` }),
};

describe('secrets', () => {
  for (const [holder, make] of Object.entries(holders)) {
    it(`in ${holder} are shortened when changed, added, removed, moved or learned from`, () => {
      const [old, fresh] = SECRETS.map(make);
      const files: any = [
        [old, fresh],
        [{}, { fresh }],
        [[old], []],
        [
          [old, 1],
          [1, old],
        ],
      ];
      const explanation = explain(files);
      const dated = (value, day) => ({ fetchedAt: `2024-03-0${day}T10:00:11Z`, value });
      const { proposals } = learn([1, 2].map(() => [dated(old, 1), dated(fresh, 2)]));
      assert.ok(explanation.files.every(({ counts }) => Object.values(counts).some((count) => count > 0)));
      assert.doesNotMatch(JSON.stringify([explanation, proposals, shortenSecrets([], JSON.stringify(old))]), LEAK);
    });
  }

  it('leave JSON valid, and a scheme or a cookie name readable', () => {
    assert.equal(shortenSecrets(['authorization'], `"Bearer ${SECRETS[0]}"`), '"Bearer Qx1L…"');
    assert.equal(shortenSecrets(['set-cookie', 0], `sid=${SECRETS[0]}; Path=/`), 'sid=Qx1L…; Path=/');
    assert.equal(shortenSecrets(['pin'], '1234'), '"…"');
  });

  it('are not seen in ordinary data', () => {
    const plain = {
      max_tokens: 100,
      token_type: 'bearer',
      key: 'colour',
      author: 'Ann',
      text: 'Basic training: a token gesture',
      url: '/a?page=2&code=GB',
    };
    assert.equal(shortenSecrets([], JSON.stringify(plain)), JSON.stringify(plain));
  });

  it('that look alike once shortened are said to differ', () => {
    assert.match(explain([[{ password: 'one' }, { password: 'two' }]]).groups[0].changes[0].note ?? '', /shortened/);
  });
});
