import type { View } from '../rules/view';
import type { Cover } from './cover';
import { detect } from './detectors';
import { Evidence } from './evidence';
import type { Field } from './field';
import type { Fields } from './fields';
import type { Finding } from './finding';
import { Role } from './names';
import { Repeats } from './repeats';
import type { Shape } from './shape';
import { cookies, idsInText, signatures, timesInText } from './text-signals';
import { withInnerNames } from './inner-names';

const MAY_BE_REPEATED =
  Role.OwnId | Role.NamedId | Role.Attribute | Role.RequestId | Role.Nonce | Role.Credential | Role.Header;
const SHORTEST_TEXT = 12;
const NOTHING: readonly Finding[] = [];

/** Says of each field in one file what will move in it, whether or not a rule covers that. */
export class Judge {
  /** For each regex that a finding may propose, the shapes where it would hide a time that is data. */
  readonly oldTimes = new Map<string, Set<Shape>>();
  private readonly evidence: Evidence;
  private readonly repeats: Repeats;

  constructor(
    private readonly view: View,
    fields: Fields,
    cover: Cover,
  ) {
    this.evidence = new Evidence(fields);
    this.repeats = new Repeats(cover);
    fields.forEach((field) => {
      if (!field.is(MAY_BE_REPEATED) || field.shape.inExample) return;
      const whole = detect(field, this.evidence);
      if (whole) this.repeats.add(field, whole);
      else if (field.name.plain === 'contenttype')
        for (const boundary of idsInText(field.text)) this.repeats.add(field, boundary);
    });
  }

  findings(field: Field): readonly Finding[] {
    const { type } = field.value;
    if (field.shape.inExample || type === 'boolean') return NOTHING;
    const whole = detect(field, this.evidence);
    if (whole) return [this.repeats.lead(field, whole)];
    const repeated = this.repeats.find(field) ?? NOTHING;
    if (type !== 'string' || (repeated.length > 0 && !repeated[0].piece)) return repeated;
    const pieces = this.piecesOf(field);
    if (pieces.length + repeated.length === 0) return NOTHING;
    return withInnerNames(field.text, withoutOverlaps(pieces, repeated, field.text.length));
  }

  private piecesOf(field: Field): readonly Finding[] {
    const { value } = field;
    if (value.start >= 0 && value.end - value.start < SHORTEST_TEXT) return NOTHING;
    const { text } = field;
    const { evidence } = this;
    let pieces = text.includes('?') ? signatures(text, this.view.rules.schemes) : NOTHING;
    if (!evidence.isResponse && !evidence.clock.isKnown) return pieces;
    if (field.is(Role.Cookie) && field.name.plain !== 'value') return [...pieces, ...cookies(field)];
    const ids = idsInText(text);
    if (ids.length > 0) pieces = [...pieces, ...ids];
    const times = timesInText(text, evidence, (regex) => {
      this.oldTimes.set(regex, (this.oldTimes.get(regex) ?? new Set<Shape>()).add(field.shape));
    });
    return times.length > 0 ? [...pieces, ...times] : pieces;
  }
}

/** One stretch needs one rule. A signature comes first, then an id that is followed, then a pattern. */
function withoutOverlaps(pieces: readonly Finding[], repeated: readonly Finding[], length: number): readonly Finding[] {
  if (pieces.length === 0) return repeated;
  const taken = new Uint8Array(length);
  const patterns = pieces.filter(({ rule }) => rule === 'patterns');
  const followed = repeated.filter(({ rule }) => rule === 'ids');
  const rest = [...followed, ...patterns, ...repeated.filter(({ rule }) => rule !== 'ids')];
  for (const { piece, rule } of pieces) if (rule === 'signedUrls') taken.fill(1, piece?.start, piece?.end);
  const free = rest.filter(({ piece, rule }) => {
    // An id may stand in a parameter that a signed URL keeps.
    if (rule !== 'ids' && taken.subarray(piece?.start, piece?.end).includes(1)) return false;
    taken.fill(1, piece?.start, piece?.end);
    return true;
  });
  return [...pieces.filter(({ rule }) => rule === 'signedUrls'), ...free];
}
