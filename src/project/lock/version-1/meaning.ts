import { ZLIB_DECOMPRESSORS } from '../../../core/rules/encodings/compression';
import { originalOf } from '../../../core/rules/ids';
import type { Meaning } from '../../../core/rules/meaning';
import { BUILT_IN_SCHEMES, type Scheme } from '../../../core/rules/signed-url-schemes';

const TIME =
  /^(?:\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.,]* ?(?:Z|UTC|[+-]\d\d:?\d*)?)?|[A-Z][a-z]{2}, \d\d? [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d \S+)$/;

// How the table of signed URLs differed.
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

/** What rules meant in lock version 1. Only the migration reads fixtures this way. */
export const VERSION_1: Meaning = {
  schemes: BUILT_IN_SCHEMES.filter(({ name }) => !LATER_SCHEMES.includes(name)).map(asInVersion1),
  decompressors: ZLIB_DECOMPRESSORS,
  idPlaceholder(parts) {
    const original = originalOf(parts);
    return { kind: TIME.test(original) ? 'time' : 'id', label: '', original };
  },
  isFollowable: (id) => id.length >= 6 && /\d/.test(id),
};

function asInVersion1(scheme: Scheme): Scheme {
  const { name, leaveOut, hosts, content } = scheme;
  return {
    ...scheme,
    leaveOut: Object.fromEntries(Object.entries(leaveOut).filter(([key]) => !LATER_PARAMETERS[name]?.includes(key))),
    hosts: FIRST_HOST_ONLY.includes(name) ? hosts?.slice(0, 1) : hosts,
    content: name === 'CloudFront' ? undefined : content,
  };
}
