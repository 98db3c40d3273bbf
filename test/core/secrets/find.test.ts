import assert from 'node:assert/strict';
import { scan } from '../../../src';
import { shortenSecrets } from '../../../src/core/explain/value-text';
import { basic, cassetteOf, inventor } from '../../support/credentials';
import { describeLimits } from '../signals/limits';

const secretsIn = (value, rules?) => scan(value, rules).warnings.filter(({ kind }) => kind === 'secret');
const inBody = (name, value) => cassetteOf({ body: { [name]: value } });
const inHeader = (name, value) => cassetteOf({ sentHeaders: { [name]: [value] } });
const inQuery = (name, value) => cassetteOf({ path: `/me?page=2&${name}=${encodeURIComponent(value)}` });
const inForm = (name, value) => cassetteOf({ sent: `scope=read&${name}=${encodeURIComponent(value)}` });
const inAnswer = (name, value) => cassetteOf({ headers: { [name]: [value] } });
const SEEDS = Array.from({ length: 12 }, (_, seed) => inventor(seed));
type Inventor = (typeof SEEDS)[number];

// prettier-ignore
const keysOf = ({ token, hex, digits, capitals, uuid, jwt, pem }: Inventor) => [
  ['gho_', token(36)], ['github_pat_', `${token(22)}_${token(59)}`], ['glpat-', token(20)],
  ['xoxb-', `${digits(12)}-${digits(13)}-${token(24)}`], ['xapp-', `1-A${capitals(10)}-${digits(13)}-${hex(64)}`],
  ['https://hooks.slack.com/', `services/T${capitals(8)}/B${capitals(10)}/${token(24)}`],
  ['https://discord.com/api/', `webhooks/${digits(18)}/${token(68)}`], [`${digits(10)}:A`, `A${token(33)}`],
  ['sk_test_', token(24)], ['rk_live_', token(99)], ['whsec_', token(32)], ['sk-ant-', `api03-${token(93)}AA`],
  ['sk-proj-', token(120)], ['sk-', token(48)], ['sk-', hex(32)], ['gsk_', token(52)], ['hf_', token(34)],
  ['AKIA', capitals(16)], ['AIza', token(35)], ['ya29.', `a0${token(90)}`], ['GOCSPX-', token(28)],
  ['dop_v1_', hex(64)], ['dapi', hex(32)], ['hvs.', token(90)], ['npm_', token(36)], ['pypi-', `AgEI${token(80)}`],
  ['shpat_', hex(32)], ['SG.', `${token(22)}.${token(43)}`], ['key-', hex(32)], [hex(32), '-us12'],
  ['lin_api_', token(40)], ['pat-na1-', uuid()], ['', jwt()], ['', pem('OPENSSH PRIVATE')], ['', pem('EC PRIVATE', 120)],
].map((parts) => parts.join(''));

// prettier-ignore
const namedOf = ({ token, hex, uuid, password, bytes, jwt, from }: Inventor) => [
  [inHeader, 'Authorization', `Bearer ${token()}`], [inHeader, 'Authorization', `token ${hex(40)}`],
  [inHeader, 'Authorization', `Token token="${hex(32)}"`], [inHeader, 'Authorization', token()],
  [inHeader, 'Authorization', `Bearer ${jwt()}`], [inHeader, 'Authorization', `Bearer ${uuid()}`],
  [inHeader, 'Authorization', basic(`shop:${password()}`)], [inHeader, 'Proxy-Authorization', basic(`${token(24)}:`)],
  [inHeader, 'PRIVATE-TOKEN', token(20)], [inHeader, 'X-Auth-Token', hex(32)], [inHeader, 'X-RapidAPI-Key', token(50)],
  [inHeader, 'Ocp-Apim-Subscription-Key', hex(32)], [inHeader, 'X-Postmark-Server-Token', uuid()],
  [inHeader, 'Cookie', `_ga=GA1.2.3; connect.sid=s%3A${token(32)}.${token(43)}`],
  [inAnswer, 'Set-Cookie', `PHPSESSID=${hex(26)}; Path=/; HttpOnly`],
  [inQuery, 'access_token', token()], [inQuery, 'apikey', token(16)], [inQuery, 'token', token()],
  [inQuery, 'key', hex(32)], [inQuery, 'appid', hex(32)],
  [inForm, 'refresh_token', token()], [inForm, 'client_assertion', jwt()], [inForm, 'user[password]', password()],
  [inForm, 'client_secret', `${token(5)}~${token(20)}.${token(8)}`],
  [inBody, 'SecretAccessKey', `/${bytes(29).toString('base64').slice(0, 39)}`], [inBody, 'acme_token', token()],
  [inBody, 'apiKey', from('abcdefghijklmnopqrstuvwxyz', 32)], [inBody, 'db_password', `${password()}*"\\é`],
  [inBody, 'access_token', Buffer.from(JSON.stringify({ k: token() })).toString('base64')],
  [inBody, 'api_keys', [{ id: 1, key: token() }]], [inBody, 'client_secret', { value: token() }],
  [inBody, 'env', [{ name: 'DB_PASSWORD', value: password() }]],
  [inBody, 'dsn', `redis://:${token(20)}@cache.example:6379`],
  [inBody, 'dsn', `AccountName=shop;AccountKey=${bytes(64).toString('base64')};Suffix=core`],
  [inBody, 'log', `curl -H "Authorization: Bearer ${token()}" failed`],
  [inBody, 'next', `https://shop.example/items?page=2&access_token=${token()}`],
] as const;

// prettier-ignore
const lookAlikesOf = ({ token, hex, uuid, bytes, jwt, pem, capitals }: Inventor) => [
  ...['<TOKEN>', '[FILTERED]', 'DUMMY_KEY', '0'.repeat(40), 'your-api-key-goes-here', '{{API_KEY_FOR_TESTS}}',
    'test_api_key_1234567890', 'a1b2c3d4e5f6g7h8i9j0', `sk_test_${'x'.repeat(24)}`, `sk-...${token(4)}`,
    `${token(8)}********${token(4)}`, `fake-${hex(32)}`, '00000000-0000-0000-0000-000000000000', 'ab12'.repeat(8),
    Buffer.from('not-a-real-token').toString('base64'), 'REDACTED_X_API_KEY_2', 'integration-suite-key-2024',
    `AKIA${'IOSFODNN7EXAMPLE'}`, `pk_live_${token(24)}`, `pk.${jwt()}`, jwt({ role: 'anon' }),
  ].map((value) => [inHeader, 'X-Api-Key', value] as const),
  ...['next_cursor', 'NextToken', 'continuationToken', 'sync_token', 'pageToken', 'csrf_token', 'authenticity_token',
    'signature', 'thoughtSignature', 'public_key', 'site_key', 'client_id', 'api_key_id', 'session_id', 'key', 'etag',
    'password_hash', 'idempotency_key', 'ClientToken', 'device_token', 'checksum',
  ].map((name) => [inBody, name, token()] as const),
  ...['Password123!', 'correct horse battery', 'hunter2', '********', '${DB_PASSWORD}', 'password.too_short', 'required',
    `$2b$12$${token(53)}`, 'my-strong-pw', '2024-05-06T07:08:09Z',
  ].map((value) => [inBody, 'password', value] as const),
  ...['password = getpass("Pick 1: ")', 'password: config.db.pw', 'the checks pass: fixtures/a.json', 'token: X-Amz-S3session-Token',
    'password = bcrypt.hash(given,10)'].map((text) => [inBody, 'answer', text] as const),
  [inBody, 'cursor', jwt()], [inBody, 'token', `tok_${token(24)}`], [inBody, 'token_type', 'Bearer'],
  [inBody, 'client_secret', `pi_${token(24)}_secret_${token(25)}`], [inBody, 'pem', pem('PUBLIC')],
  [inBody, 'pem', pem('RSA PRIVATE', 30)], [inBody, 'dsn', 'postgres://user:password@db.example/shop'],
  [inBody, 'dsn', `https://${hex(32)}@errors.example/7`], [inBody, 'arn', `arn:aws:secretsmanager:x:1:secret:db-${token(16)}`],
  [inBody, 'blob', `${token(60)}-sk-${token(60)}`], [inBody, 'slug', 'how-to-ask-sk-learn-for-a-confusion-matrix'],
  [inBody, 'image', bytes(3000).toString('base64')], [inBody, 'url', `https://files.example/a.png?token=${token()}`],
  [inBody, 'url', `https://files.example/a.png?jwt=${jwt()}`],
  [inBody, 'url', `https://b.s3.amazonaws.com/a?X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Credential=ASIA${capitals(16)}%2F20260101%2Fus-east-1%2Fs3%2Faws4_request&X-Amz-Date=20260101T000000Z&X-Amz-Expires=60&X-Amz-Security-Token=${token(200)}&X-Amz-SignedHeaders=host&X-Amz-Signature=${hex(64)}`],
  [inHeader, 'Authorization', `AWS4-HMAC-SHA256 Credential=AKIA${capitals(16)}/20260101/us-east-1/s3/aws4_request, SignedHeaders=host, Signature=${hex(64)}`],
  [inHeader, 'Authorization', 'Bearer undefined'], [inHeader, 'Authorization', basic('admin:changeme')],
  [inHeader, 'Sec-WebSocket-Key', bytes(16).toString('base64')], [inHeader, 'Idempotency-Key', uuid()],
  [inHeader, 'X-CSRF-Token', token()], [inHeader, 'Cookie', `csrftoken=${token()}; AWSALB=${token()}; _hjSession_1=${token()}`],
  [inAnswer, 'Surrogate-Key', hex(32)], [inQuery, 'sig', token()], [inQuery, 'page_token', token()], [inQuery, 'key', 'PROJ-1234'],
] as const;

describe('the search for secrets', () => {
  it("finds each vendor's form under any name, and reports shorten it", () => {
    for (const key of SEEDS.flatMap(keysOf)) {
      assert.equal(secretsIn(inBody('note', `use ${key} here`)).length, 1, key);
      assert.ok(
        !shortenSecrets(['note'], `use ${key} here`).includes(key.replace(/\s*-----END.*/s, '').slice(-12)),
        key,
      );
    }
  });

  it('finds a random value under a telling name', () => {
    for (const [place, name, value] of SEEDS.flatMap(namedOf))
      assert.equal(secretsIn(place(name, value)).length, 1, `${name}: ${JSON.stringify(value)}`);
  });

  it('is quiet on placeholders, cursors, hashes, publishable keys and signatures', () => {
    for (const [place, name, value] of SEEDS.flatMap(lookAlikesOf))
      assert.deepEqual(secretsIn(place(name, value)), [], `${name}: ${value}`);
  });

  it('finds a key that names a member, and one in packed text or binary content', () => {
    const key = inventor().github();
    const packed = [`token for CI: ${key}\n`, `\x0a\x28${key}\x10\x01\xff`].map((text) =>
      Buffer.from(text, 'latin1').toString('base64'),
    );
    for (const body of [{ [key]: { scopes: [] } }, ...packed.map((content) => ({ content }))]) {
      const found = secretsIn(cassetteOf({ body }));
      assert.equal(found.length, 1);
      assert.ok(!JSON.stringify(found).includes(key.slice(8)));
    }
  });

  it("says what it is, where it is, and how the file's recorder filters it", () => {
    const { github, hex, password } = inventor();
    const told = (file) => secretsIn(file).map(({ reason, advice }) => `${reason}|${advice?.split('source, ')[1]}`);
    assert.deepEqual(told(inHeader('Authorization', `Bearer ${github()}`)), [
      `it holds a GitHub token in the request's header "authorization"|in vcrpy: filter_headers=['authorization']`,
    ]);
    assert.deepEqual(told(inQuery('api_key', hex(32))), [
      `it holds a key in the request's URL at "api_key"|in vcrpy: filter_query_parameters=['api_key']`,
    ]);
    assert.match(told(inForm("x'); evil('password", password())).join(), /^$|before_record_request/);
  });

  it('ends a warning by allowSecrets, and by no other rule', () => {
    const file = inBody('note', inventor().github());
    const decode = ['string'];
    for (const rules of [{ mask: ['note'], decode }, { deny: ['string'] }, { keep: ['note'] }, { shape: ['$'] }])
      assert.equal(secretsIn(file, rules).length, 1, JSON.stringify(rules));
    for (const selector of ['note', secretsIn(file)[0].selector, '$'])
      assert.deepEqual(secretsIn(file, { allowSecrets: [selector] }), []);
  });
});

const RANDOM = 'qZ7xK2vB9mW4nR8tJ3hL6dF5gP1cY0sXaE';
const finds = (name, value) => secretsIn({ [name]: value }).length > 0;

// prettier-ignore
describeLimits('secrets', [
  ['take a key of 16 characters', (n) => finds('api_key', RANDOM.slice(0, n)), 16, 15],
  ['take a mere token of 20', (n) => finds('token', RANDOM.slice(0, n)), 20, 19],
  ['take a password of eight', (n) => finds('password', RANDOM.slice(0, n)), 8, 7],
  ['take a password of twelve letters', (n) => finds('password', 'qZxKvBmWnRtJ'.slice(0, n)), 12, 11],
  ['take a key of six different characters', (last) => finds('api_key', `q7Zx2qZ7x2xq2Z7${last}`), 'K', 'q'],
  ['take a word in a run of 40 for chance', (n) => finds('api_key', `${RANDOM}fake79`.slice(0, n)), 40, 39],
  ['take a private key of 60 characters', (n) => finds('note', inventor().pem('EC PRIVATE', n)), 45, 42],
  ['look into base64 of 40 characters', (n) => finds('note', Buffer.from(`api_key: ${RANDOM}`.slice(0, n)).toString('base64')), 28, 27],
  ['list 1,000 places', (n) => secretsIn(Array(n).fill({ api_key: RANDOM }))[0].places.length === n, 1000, 1001],
]);
