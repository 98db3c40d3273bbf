import { comparisonOf } from '../../core/diff/compare';
import { type Fingerprints, fingerprintView } from '../../core/fingerprint/fingerprint';
import { ZLIB_DECOMPRESSORS } from '../../core/rules/encodings/compression';
import { originalOf } from '../../core/rules/ids';
import type { RuleKind } from '../../core/rules/rule';
import { CURRENT_MEANING, type Meaning } from '../../core/rules/rule-set';
import { BUILT_IN_SCHEMES, type Scheme } from '../../core/rules/signed-url-schemes';
import type { View } from '../../core/rules/view';
import { viewOfFile } from '../fixtures/fixture-file';
import { readingOf } from '../fixtures/reading';
import { AcceptedVersions } from '../git/accepted-versions';
import { unlessUnreadable } from '../host';
import type { Project } from '../project';
import type { Entries } from './lock';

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

const MENDED_KINDS: ReadonlySet<RuleKind> = new Set(['ids', 'signedUrls', 'decode']);

/**
 * Some entries as lock version 2 has them. One that cannot be worked out stays marked, and is tried again next time:
 * its fixture differs from it, and git lacks the accepted version.
 */
export function fromVersion1(project: Project, entries: Entries): Entries {
  const old = [...entries].filter(([, { version }]) => version === 1);
  if (old.length === 0) return entries;
  const earlier = project.with({ meaning: VERSION_1 });
  const result = new Map(entries);
  const [passing, failing] = [new Map<string, Fingerprints>(), new Map<string, Fingerprints>()];
  for (const [path, { content, raw }] of old) {
    if (!project.rulesFor(path).rules.some(({ kind }) => MENDED_KINDS.has(kind))) {
      result.set(path, { content, raw });
      continue;
    }
    const [then, now] = [earlier, project].map((each) => unlessUnreadable(() => readingOf(each.fixtureAt(path))));
    const passes = now !== undefined && then?.content === content;
    if (passes) result.set(path, { content: now.content, raw });
    if (then?.raw !== raw) (passes ? passing : failing).set(path, { content, raw });
  }
  const searches = [new AcceptedVersions(earlier, true).all(passing), new AcceptedVersions(earlier).all(failing)];
  for (const search of searches) {
    for (const found of search) {
      const { path } = found;
      if (!('version' in found) || found.version.content !== entries.get(path)?.content) continue;
      const view = found.version.view();
      if (passing.has(path) && !hidRealChange(project, path, view)) continue;
      const content = unlessUnreadable(() => fingerprintView(view.under(project.rulesFor(path))));
      if (content !== undefined) result.set(path, { content, raw: found.version.raw });
    }
  }
  return result;
}

/** Following ids that have no digit finds no change that version 1 hid, so it is left out of the question. */
function hidRealChange(project: Project, path: string, accepted: View): boolean {
  const fixture = project.fixtureAt(path);
  const rules = { ...fixture.rules, meaning: { ...CURRENT_MEANING, isFollowable: VERSION_1.isFollowable } };
  return unlessUnreadable(() => !comparisonOf(accepted.under(rules), viewOfFile({ ...fixture, rules })).equal) === true;
}
