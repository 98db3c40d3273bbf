import { isContainer } from '../json/value';
import type { Column } from '../recording/column';
import type { Field } from '../recording/field';
import { Fields } from '../recording/fields';
import { Look } from '../recording/looks';
import { type Name, Role } from '../recording/names';
import { Recording, RECORDING_ROLES } from '../recording/recording';
import type { View } from '../rules/view';
import { detect, detectPieces, signalsNaming } from '../signals/ask';
import { copiedValue, copyOf } from '../signals/copied-value';
import type { Finding } from '../signals/signal';
import { Cover } from './cover';
import { withInnerNames } from './inner-names';
import { isFollowed, Repeats } from './repeats';

/** Knowing the ids before they are met takes a pass of its own, which a very large file is spared. */
const FOLLOWED_UP_TO_BYTES = 64 * 1024 * 1024;
const RECORDERS_OWN: ReadonlySet<Column['part']> = new Set(['size', 'bookkeeping', 'copy', 'label']);
const NOTHING: readonly Finding[] = [];

/** What will move in each field of one file, whether or not a rule covers that. All is worked out on demand. */
export class FileScan {
  readonly fields: Fields;
  readonly recording: Recording;
  readonly cover: Cover;
  private known: Repeats | undefined = undefined;

  private constructor(readonly view: View) {
    this.fields = new Fields(view, (name, column) => (name.roles & RECORDING_ROLES) !== 0 || isLookedAt(name, column));
    this.recording = new Recording(this.fields);
    this.cover = new Cover(view);
  }

  /** A view's scan. Its warnings, its changes and its proposals share one. */
  static of(view: View): FileScan {
    return view.scan instanceof FileScan ? view.scan : (view.scan = new FileScan(view));
  }

  /** Visits each field in which something will move, and that nobody keeps. */
  forEachFinding(visit: (field: Field, findings: readonly Finding[]) => void): void {
    const { recording } = this;
    if (recording.isDescription) return;
    const looks =
      Look.Query |
      (recording.isRecorded ? Look.Pieces : 0) |
      (recording.hasClock ? Look.Time : 0) |
      (this.repeats.isEmpty ? 0 : Look.Id);
    this.fields.forEach({ wants: isLookedAt, looks }, (field) => {
      const findings = this.findings(field);
      if (findings.length > 0 && !this.cover.keeps(field)) visit(field, findings);
    });
  }

  /** Why a scalar will move: one finding for all of it, or one for each piece. */
  findings(field: Field): readonly Finding[] {
    if (field.column.inExample || (field.value.type === 'boolean' && field.column.part !== 'copy')) return NOTHING;
    const findings = this.ownFindings(field);
    // A copy that moves is warned about like any value, but its rule goes on the whole of what the recorder copied.
    const copy = findings.length > 0 && findings[0].signal !== copiedValue ? copyOf(field, this.recording) : undefined;
    return copy
      ? [
          {
            ...findings[0],
            effect: copy.effect,
            target: copy.target,
            piece: undefined,
            signal: copiedValue,
            kind: findings[0].kind ?? findings[0].signal.kind,
          },
        ]
      : findings;
  }

  private ownFindings(field: Field): readonly Finding[] {
    const whole = detect(field, this.recording);
    if (whole?.isDerived && field.step === '_id' && this.asksAnew(field.owner))
      return [{ ...whole, isDerived: false, reason: 'it is a hash of a request in which something moves' }];
    if (whole?.followsRequest) return this.asksAnew(field.owner) ? [whole] : NOTHING;
    if (whole && !whole.isDerived) return [this.repeats.lead(field, whole)];
    const repeated = whole && whole.signal !== copiedValue ? NOTHING : (this.repeats.find(field) ?? NOTHING);
    if (repeated.length > 0 && !repeated[0].piece) return repeated;
    const pieces = detectPieces(field, this.recording);
    if (pieces.length + repeated.length === 0) return whole ? [whole] : NOTHING;
    return withInnerNames(field.text, withoutOverlaps(pieces, repeated, field.text.length));
  }

  /** Whether something moves in the URL or the body that is at or below a field. */
  private asksAnew(given: Field | undefined): boolean {
    const part = given?.column.part;
    if (!given || (part !== undefined && part !== 'url' && part !== 'requestBody')) return false;
    const field = given.unopened ? given : this.fields.opened(given);
    if (!isContainer(field.value)) return part !== undefined && this.findings(field).length > 0;
    for (let index = 0; index < field.value.size; index++) if (this.asksAnew(field.child(index))) return true;
    return false;
  }

  private get repeats(): Repeats {
    if (this.known) return this.known;
    const repeats = (this.known = new Repeats(this.cover));
    if (this.view.document.bytes.length > FOLLOWED_UP_TO_BYTES) return repeats;
    this.fields.forEach({ wants: mayBeRepeated, looks: 0 }, (field) => {
      if (!mayBeRepeated(field.name) || field.column.inExample) return;
      const whole = detect(field, this.recording);
      if (whole) repeats.add(field, whole);
      else if (field.name.plain === 'contenttype')
        for (const boundary of detectPieces(field, this.recording)) repeats.add(field, boundary);
    });
    return repeats;
  }
}

/** Whether some signal looks at a name, or at the part of an exchange that it is in. */
export function isLookedAt(name: Name, { part }: Pick<Column, 'part'>): boolean {
  // The `second` of a time in parts has no look of its own.
  return signalsNaming(name).length > 0 || (name.roles & Role.Time) !== 0 || RECORDERS_OWN.has(part);
}

function mayBeRepeated(name: Name): boolean {
  return (
    name.plain === 'contenttype' ||
    signalsNaming(name).some(({ isPassedOn, kind }) => isPassedOn ?? kind.startsWith('created'))
  );
}

/** One stretch needs one rule. A signature comes first, then an id that is followed, then a pattern. */
function withoutOverlaps(pieces: readonly Finding[], repeated: readonly Finding[], length: number): readonly Finding[] {
  if (pieces.length === 0) return repeated;
  const taken = new Uint8Array(length);
  const signatures = pieces.filter(({ effect }) => effect.kind === 'signedUrls');
  for (const { piece } of signatures) taken.fill(1, piece?.start, piece?.end);
  const rest = [
    ...repeated.filter(isFollowed),
    ...pieces.filter(({ effect }) => effect.kind === 'patterns'),
    ...repeated.filter((finding) => !isFollowed(finding)),
  ];
  const free = rest.filter((finding) => {
    const { piece } = finding;
    // An id may stand in a parameter that a signed URL keeps.
    if (!isFollowed(finding) && taken.subarray(piece?.start, piece?.end).includes(1)) return false;
    taken.fill(1, piece?.start, piece?.end);
    return true;
  });
  return [...signatures, ...free];
}
