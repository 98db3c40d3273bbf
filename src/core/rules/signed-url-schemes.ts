import type { CustomScheme } from './rule';

/** One way of signing URLs. This table enters fingerprints: changing it takes a new lock version. */
export interface Scheme {
  readonly name: string;
  /** Parameters that must all be there. */
  readonly markers: readonly string[];
  /** What the markers' values must look like, where their names alone are too common. */
  readonly shapes?: Readonly<Record<string, RegExp>>;
  /** The domains it is limited to, with their subdomains. */
  readonly hosts?: readonly string[];
  readonly path?: RegExp;
  /** Whether the host only names an edge server, and so is left out. */
  readonly edgeHost?: boolean;
  /** Parameters to leave out, each with the text that the scheme writes there. A final `*` matches any ending. */
  readonly leaveOut: Readonly<Record<string, RegExp>>;
  /** Parameters that count although `leaveOut` matches them. */
  readonly keep?: readonly string[];
  /** For each parameter that mixes signature with content: gives the content. */
  readonly content?: Readonly<Record<string, (value: string) => string | undefined>>;
}

const DIGITS = /^\d*/;
const LETTERS = /^[A-Za-z\d]*/;
const WORD = /^[\w-]*/;
const BASE64 = /^(?:[\w+/=~-]|%[\dA-Fa-f]{2})*/;
// A full stop or a colon belongs to these only when more follows; at the end it is the sentence's.
const DOTTED = /^(?:[.:]?(?:[\w+/=~@-]|%[\dA-Fa-f]{2}))*/;
const LISTED = /^(?:[.:,]?(?:[\w+/=~@-]|%[\dA-Fa-f]{2}))*/;
const TIME_RANGE = /^\d*(?:(?:;|%3[Bb])\d+)?/;
const AKAMAI_TOKEN = /^.*?hmac(?:=|%3D)[\dA-Fa-f]+/;

const SAS = { sig: BASE64, ...each(DOTTED, 'st', 'se', 'skt', 'ske'), ...each(WORD, 'skoid', 'sktid') };

function each(text: RegExp, ...names: string[]): Record<string, RegExp> {
  return Object.fromEntries(names.map((name) => [name, text]));
}

/** The schemes that `signedUrls` knows, in the order in which they are tried. */
export const BUILT_IN_SCHEMES: readonly Scheme[] = [
  {
    name: 'AWS SigV4',
    markers: ['X-Amz-Algorithm', 'X-Amz-Signature'],
    leaveOut: {
      ...each(LETTERS, 'X-Amz-Date', 'X-Amz-Signature', 'X-Amz-Expires'),
      ...each(DOTTED, 'X-Amz-Credential', 'X-Amz-Security-Token', 'X-Amz-S3session-Token'),
    },
  },
  {
    name: 'AWS SigV2',
    markers: ['AWSAccessKeyId', 'Expires', 'Signature'],
    leaveOut: { Expires: DIGITS, ...each(BASE64, 'AWSAccessKeyId', 'Signature', 'x-amz-security-token') },
  },
  ...['Expires', 'Policy'].map((limit) => ({
    name: 'CloudFront',
    markers: ['Key-Pair-Id', 'Signature', limit],
    leaveOut: { Expires: DIGITS, 'Key-Pair-Id': WORD, ...each(BASE64, 'Signature', 'Policy') },
    content: { Policy: lastingPolicy },
  })),
  {
    name: 'GCS V4',
    markers: ['X-Goog-Algorithm', 'X-Goog-Signature'],
    leaveOut: { ...each(LETTERS, 'X-Goog-Date', 'X-Goog-Signature', 'X-Goog-Expires'), 'X-Goog-Credential': DOTTED },
  },
  {
    name: 'GCS V4 (gsutil)',
    markers: ['x-goog-algorithm', 'x-goog-signature'],
    leaveOut: { ...each(LETTERS, 'x-goog-date', 'x-goog-signature', 'x-goog-expires'), 'x-goog-credential': DOTTED },
  },
  {
    name: 'Cloud CDN',
    markers: ['Expires', 'KeyName', 'Signature'],
    leaveOut: { Expires: DIGITS, KeyName: WORD, Signature: BASE64 },
  },
  {
    name: 'GCS V2',
    markers: ['GoogleAccessId', 'Expires', 'Signature'],
    leaveOut: { GoogleAccessId: DOTTED, Expires: DIGITS, Signature: BASE64 },
  },
  {
    name: 'GitHub release',
    hosts: ['githubusercontent.com'],
    markers: ['sv', 'sig', 'jwt'],
    leaveOut: { ...SAS, jwt: DOTTED },
  },
  { name: 'Azure SAS', markers: ['sv', 'sig'], leaveOut: SAS },
  {
    name: 'Alibaba OSS V1',
    markers: ['OSSAccessKeyId', 'Expires', 'Signature'],
    leaveOut: { OSSAccessKeyId: DOTTED, Expires: DIGITS, ...each(BASE64, 'Signature', 'security-token') },
  },
  {
    name: 'Alibaba OSS V4',
    markers: ['x-oss-signature'],
    leaveOut: {
      ...each(LETTERS, 'x-oss-date', 'x-oss-expires'),
      ...each(BASE64, 'x-oss-signature', 'x-oss-security-token', 'security-token'),
      ...each(DOTTED, 'x-oss-credential', 'x-oss-access-key-id'),
    },
  },
  {
    name: 'Tencent COS',
    markers: ['q-sign-algorithm', 'q-signature'],
    leaveOut: {
      ...each(TIME_RANGE, 'q-sign-time', 'q-key-time'),
      'q-signature': LETTERS,
      'q-ak': WORD,
      'x-cos-security-token': BASE64,
    },
  },
  {
    name: 'Meta',
    hosts: ['fbcdn.net', 'cdninstagram.com'],
    edgeHost: true,
    markers: ['oh', 'oe'],
    leaveOut: { oh: WORD, oe: LETTERS, ...each(DOTTED, '_nc_*', 'edm', 'efg') },
  },
  {
    name: 'TikTok',
    hosts: ['tiktokcdn.com', 'tiktokcdn-us.com', 'tiktokcdn-eu.com'],
    markers: ['x-expires', 'x-signature'],
    leaveOut: { 'x-expires': DIGITS, 'x-signature': BASE64, refresh_token: LETTERS },
  },
  {
    name: 'YouTube',
    hosts: ['googlevideo.com'],
    path: /^\/videoplayback$/,
    edgeHost: true,
    markers: [],
    leaveOut: { '*': LISTED },
    keep: ['itag', 'mime', 'clen', 'dur', 'lmt', 'source'],
  },
  {
    name: 'Discord',
    hosts: ['cdn.discordapp.com', 'media.discordapp.net'],
    markers: ['ex', 'is', 'hm'],
    leaveOut: each(LETTERS, 'ex', 'is', 'hm'),
  },
  {
    name: 'GitHub',
    hosts: ['private-user-images.githubusercontent.com', 'private-avatars.githubusercontent.com'],
    markers: ['jwt'],
    leaveOut: { jwt: DOTTED },
  },
  {
    name: 'GitHub raw',
    hosts: ['raw.githubusercontent.com', 'codeload.github.com'],
    markers: ['token'],
    leaveOut: { token: BASE64 },
  },
  {
    name: 'Cloudflare Images (own domain)',
    path: /^\/cdn-cgi\/imagedelivery\//,
    markers: ['exp', 'sig'],
    leaveOut: each(LETTERS, 'exp', 'sig'),
  },
  {
    name: 'Cloudflare Images',
    hosts: ['imagedelivery.net'],
    markers: ['exp', 'sig'],
    leaveOut: each(LETTERS, 'exp', 'sig'),
  },
  { name: 'LinkedIn', hosts: ['licdn.com'], markers: ['e', 'v', 't'], leaveOut: { e: DIGITS, t: BASE64 } },
  {
    name: 'Supabase',
    path: /\/sign\//,
    markers: ['token'],
    shapes: { token: /^[\w-]+\.[\w-]+\.[\w-]/ },
    leaveOut: { token: /^[\w-]+\.[\w-]+\.[\w-]+/ },
    content: { token: lastingClaims },
  },
  {
    name: 'imgix',
    markers: ['s', 'expires'],
    shapes: { s: /^[\da-f]{32}(?![\dA-Za-z])/ },
    leaveOut: { s: LETTERS, expires: DIGITS },
  },
];

/** Akamai's token goes by any parameter name, and is known by its value. */
export const AKAMAI = {
  marks: (value: string): boolean =>
    /(?:^|~)exp(?:=|%3D)\d+~/.test(value) && value.includes('~hmac') && AKAMAI_TOKEN.test(value),
  schemeFor: (parameter: string): Scheme => ({
    name: 'Akamai',
    markers: [parameter],
    leaveOut: { [parameter]: AKAMAI_TOKEN },
    content: {
      [parameter]: (token) =>
        token
          .split('~')
          .filter((field) => !/^(?:st|exp|hmac)(?:=|%3D)/.test(field))
          .join('~'),
    },
  }),
};

/** A project's own scheme, as a row of the table. */
export function customScheme({ name, markers, leaveOut, host }: CustomScheme): Scheme {
  const hosts = host === undefined ? undefined : [host.toLowerCase().replace(/^\*?\./, '')];
  return { name, markers, hosts, leaveOut: each(DOTTED, ...leaveOut) };
}

/** A JWT's header and claims as written, without the top-level `iat` and `exp`. */
function lastingClaims(token: string): string | undefined {
  const [header, payload] = token.split('.');
  const claims = Buffer.from(payload, 'base64url').toString('latin1');
  if (!claims.startsWith('{')) return undefined;
  let depth = 0;
  const lasting = claims.replace(/("(?:iat|exp)"\s*:\s*)\d+|"(?:[^"\\]|\\.)*"|[{}]/g, (found, name?: string) => {
    depth += found === '{' ? 1 : found === '}' ? -1 : 0;
    return name !== undefined && depth === 1 ? `${name}0` : found;
  });
  return `${header}.${lasting}`;
}

/** A CloudFront policy without its times. Its resource and addresses are permission. */
function lastingPolicy(policy: string): string {
  const base64 = policy.replace(/%7E/gi, '~').replaceAll('-', '+').replaceAll('_', '=').replaceAll('~', '/');
  const json = Buffer.from(base64, 'base64').toString('latin1');
  return json.startsWith('{') ? json.replace(/("AWS:EpochTime"\s*:\s*)\d+/g, (_, name: string) => `${name}0`) : policy;
}
