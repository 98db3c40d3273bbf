import { TapeValue } from '../json/value';
import type { View } from '../rules/view';
import { detect, DETECTED_NAMES } from '../signals/catalogue';
import type { Column } from '../signals/evidence/column';
import { isExchange, REQUEST } from '../signals/evidence/exchange';
import type { Field } from '../signals/evidence/field';
import type { Fields } from '../signals/evidence/fields';
import { Look } from '../signals/evidence/looks';
import { Role } from '../signals/evidence/names';
import { Recording } from '../signals/evidence/recording';
import type { FieldFilter } from '../signals/evidence/walk';
import { byName, type Finding } from '../signals/finding';
import { cookies, idsInText, signatures, unknownSignatures } from '../signals/text-signals';
import { timesInText } from '../signals/times-in-text';
import { looksRandom } from '../text/tokens';
import type { Cover } from './cover';
import { withInnerNames } from './inner-names';
import { Repeats } from './repeats';

const MAY_BE_REPEATED =
  Role.OwnId | Role.NamedId | Role.Attribute | Role.RequestId | Role.Nonce | Role.Credential | Role.Header;
/** Knowing the ids before they are met takes a pass of its own, which a very large file is spared. */
const FOLLOWED_UP_TO_BYTES = 64 * 1024 * 1024;
const LONGEST_REQUEST = 1024 * 1024;
const SHORTEST_TEXT = 12;
/** Every piece follows one of these, or is a long number or a time of day. Most strings stop here. */
const MAY_HOLD_PIECE = /[=<]|:[^/]|'nonce-|\d{8}[\dT_-]\d|%3A/;
const PLAIN_TIME = /^\d{4}-\d\d-\d\dT[\d:.+-]+Z?$/;
const NOTHING: readonly Finding[] = [];

/** Says of each field in one file what will move in it, whether or not a rule covers that. */
export class Judge {
  /** For the `hazardOf` each regex of a time, the columns met so far where it would hide data. */
  readonly hazards = new Map<string, Set<Column>>();
  private readonly recording: Recording;
  private readonly repeats: Repeats;

  constructor(
    private readonly view: View,
    fields: Fields,
    cover: Cover,
  ) {
    this.recording = new Recording(fields);
    this.repeats = new Repeats(cover);
    if (view.document.bytes.length > FOLLOWED_UP_TO_BYTES) return;
    fields.forEach({ names: MAY_BE_REPEATED, looks: 0 }, (field) => {
      if (!field.is(MAY_BE_REPEATED) || field.column.inExample) return;
      const whole = detect(field, this.recording);
      if (whole) this.repeats.add(field, whole);
      else if (field.name.plain === 'contenttype')
        for (const boundary of idsInText(field.text)) this.repeats.add(field, boundary);
    });
  }

  /** The fields in which `findings` may find something. */
  get filter(): FieldFilter {
    const { isKnown } = this.recording.clock;
    return {
      // The `second` of a time in parts has no mark.
      names: DETECTED_NAMES | (isKnown ? Role.Transparent | Role.Time : 0),
      looks:
        Look.Query |
        (this.readsTexts ? Look.Pieces : 0) |
        (isKnown ? Look.Time : 0) |
        (this.repeats.isEmpty ? 0 : Look.Id),
    };
  }

  findings(field: Field): readonly Finding[] {
    const { type } = field.value;
    if (field.column.inExample || type === 'boolean') return NOTHING;
    const whole = detect(field, this.recording) ?? this.requestHash(field);
    if (whole) return [this.repeats.lead(field, whole)];
    const repeated = this.repeats.find(field) ?? NOTHING;
    if (type !== 'string' || (repeated.length > 0 && !repeated[0].piece)) return repeated;
    const pieces = this.piecesOf(field);
    if (pieces.length + repeated.length === 0) return NOTHING;
    return withInnerNames(field.text, withoutOverlaps(pieces, repeated, field.text.length));
  }

  /** Completes `hazards` for a file that is no recording, whose texts `findings` does not read. */
  seekHazards(fields: Fields): void {
    if (this.readsTexts) return;
    fields.forEach({ names: 0, looks: Look.Pieces }, (field) => field.value.type === 'string' && this.timesIn(field));
  }

  /** A recorder may know an entry by a hash of its request, which moves when anything in the request does. */
  private requestHash(field: Field): Finding | undefined {
    const isEntryId = field.is(Role.OwnId) && field.value.type === 'string' && isExchange(field.owner);
    const request = isEntryId ? field.owner?.member(...REQUEST) : undefined;
    if (!(request instanceof TapeValue) || request.end - request.start > LONGEST_REQUEST) return undefined;
    const text = request.document.spelling(request.token);
    const moves = this.repeats.areIn(text) || timesInText(text, this.recording, () => undefined).length > 0;
    return moves && looksRandom(field.text) ? byName('recorder', 'it follows a request that holds noise') : undefined;
  }

  private get readsTexts(): boolean {
    return this.recording.isResponse || this.recording.clock.isKnown;
  }

  private timesIn({ text, column }: Field): readonly Finding[] {
    return timesInText(text, this.recording, (hazard) => {
      this.hazards.set(hazard, (this.hazards.get(hazard) ?? new Set<Column>()).add(column));
    });
  }

  private piecesOf(field: Field): readonly Finding[] {
    const { value, looks } = field;
    if ((looks & Look.Pieces) === 0 || (value.start >= 0 && value.end - value.start < SHORTEST_TEXT)) return NOTHING;
    const { text } = field;
    if (PLAIN_TIME.test(text) || !MAY_HOLD_PIECE.test(text)) return NOTHING;
    let pieces = text.includes('?') ? signatures(text, this.view.rules.schemes) : NOTHING;
    if (pieces.length === 0 && looks & Look.Query) pieces = unknownSignatures(text);
    if (!this.readsTexts) return pieces;
    if (field.is(Role.Cookie) && field.name.plain !== 'value') return [...pieces, ...cookies(field)];
    const ids = idsInText(text);
    if (ids.length > 0) pieces = [...pieces, ...ids];
    const times = this.timesIn(field);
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
