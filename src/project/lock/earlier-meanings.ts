import { ZLIB_DECOMPRESSORS } from '../../core/rules/encodings/compression';
import { isFollowable, originalOf } from '../../core/rules/ids';
import { CURRENT_MEANING, type Meaning } from '../../core/rules/meaning';
import type { Part } from '../../core/rules/parts';
import { BUILT_IN_SCHEMES, type Scheme } from '../../core/rules/signed-url-schemes';
import { isUuid } from '../../core/text/id-forms';
import { notationOf, readTime } from '../../core/text/times';

const TIME =
  /^(?:\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.,]* ?(?:Z|UTC|[+-]\d\d:?\d*)?)?|[A-Z][a-z]{2}, \d\d? [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d \S+)$/;

// How the table of signed URLs differed in version 1.
const LATER_SCHEMES = [
  'GCS V4 (gsutil)',
  'GitHub release',
  'GitHub raw',
  'Cloud CDN',
  'Cloudflare Images (own domain)',
];
const LATER_PARAMETERS: Readonly<Record<string, readonly string[] | undefined>> = {
  'AWS SigV4': ['X-Amz-S3session-Token'],
  'Alibaba OSS V4': ['x-oss-access-key-id'],
  'Tencent COS': ['x-cos-security-token'],
  TikTok: ['refresh_token'],
};
const FIRST_HOST_ONLY = ['TikTok', 'Discord', 'GitHub'];

/** What rules meant in lock version 2. */
export const VERSION_2: Meaning = {
  ...CURRENT_MEANING,
  version: 2,
  isLossless: false,
  idParts: (parts, isNumber) => [idInVersion2(parts, isNumber)],
  isIdKey: isFollowable,
  spellingsOf: (id) => [id],
  sideFileBytes: (bytes) => bytes,
  hasYaml11: false,
  headerLabels: ['name'],
};

function idInVersion2(parts: readonly Part[], isNumber: boolean): Part {
  const original = originalOf(parts);
  if (isNumber || original !== parts[0]) return { kind: 'id', label: '', original };
  if (/^(?:undefined|null|nil|none|nan|\[object Object\])$/i.test(original)) return original;
  if (!/^[\d.]+$/.test(original) && readTime(original) !== undefined)
    return { kind: 'time', label: notationOf(original), original };
  return { kind: 'id', label: idFormInVersion2(original), original };
}

function idFormInVersion2(id: string): string {
  if (isUuid(id)) return 'UUID';
  if (/\s/.test(id)) return 'text';
  const prefix = /^(?:[a-z]{2,12}|[A-Z]{2,12})[_-]/.exec(id)?.[0] ?? '';
  return prefix + (isUuid(id.slice(prefix.length)) ? 'UUID' : 'token');
}

/** What rules meant in lock version 1. */
export const VERSION_1: Meaning = {
  ...VERSION_2,
  version: 1,
  schemes: BUILT_IN_SCHEMES.filter(({ name }) => !LATER_SCHEMES.includes(name)).map(asInVersion1),
  decompressors: ZLIB_DECOMPRESSORS,
  idParts(parts) {
    const original = originalOf(parts);
    return [{ kind: TIME.test(original) ? 'time' : 'id', label: '', original }];
  },
  isIdKey: isFollowableInVersion1,
  isFollowable: isFollowableInVersion1,
};

function isFollowableInVersion1(id: string): boolean {
  return isFollowable(id) && /\d/.test(id);
}

function asInVersion1(scheme: Scheme): Scheme {
  const { name, leaveOut, hosts, content } = scheme;
  return {
    ...scheme,
    leaveOut: Object.fromEntries(Object.entries(leaveOut).filter(([key]) => !LATER_PARAMETERS[name]?.includes(key))),
    hosts: FIRST_HOST_ONLY.includes(name) ? hosts?.slice(0, 1) : hosts,
    content: name === 'CloudFront' ? undefined : content,
  };
}

/** The meaning of each earlier lock version. Only the migration reads fixtures these ways. */
export const EARLIER_MEANINGS: readonly Meaning[] = [VERSION_1, VERSION_2];
