import { spanOf } from '../json/spans';
import { isContainer } from '../json/value';
import type { Column } from '../recording/column';
import type { Field } from '../recording/field';
import { Fields } from '../recording/fields';
import { Look } from '../recording/looks';
import { type Name, Role } from '../recording/names';
import { Recording, RECORDING_ROLES } from '../recording/recording';
import { type Covered, forEachCovered } from '../rules/coverage';
import type { Rule } from '../rules/rule';
import type { View } from '../rules/view';
import { findSecrets, type Secret } from '../secrets/find';
import { detect, detectPieces, signalsNaming } from '../signals/ask';
import { copiedValue, copyOf } from '../signals/bookkeeping';
import type { Finding } from '../signals/signal';
import { Cover } from './cover';
import { Repeats } from './moving-ids';
import { type Evidence, PASSES } from './passes';

/** Knowing the ids before they are met takes a pass of its own, which a very large file is spared. */
const FOLLOWED_UP_TO_BYTES = 64 * 1024 * 1024;
const RECORDERS_OWN: ReadonlySet<Column['part']> = new Set(['size', 'bookkeeping', 'copy', 'label']);
const NOTHING: readonly Finding[] = [];

/** What will move in each field of one file, whether or not a rule covers that. Each field is judged once. */
export class Judge implements Evidence {
  readonly fields: Fields;
  readonly recording: Recording;
  readonly cover: Cover;
  private known: Repeats | undefined = undefined;
  private found: readonly Secret[] | undefined = undefined;

  private constructor(readonly view: View) {
    this.fields = new Fields(
      view,
      (name, column) => (name.roles & (RECORDING_ROLES | Role.Secret)) !== 0 || isLookedAt(name, column),
    );
    this.recording = new Recording(this.fields);
    this.cover = new Cover(view);
  }

  /** A view's judge. Its warnings, its changes and its proposals share one. */
  static of(view: View): Judge {
    return (view.judge ??= new Judge(view)) as Judge;
  }

  /** Visits each field in which something will move, and that nobody keeps and no rule hides whole. */
  forEachFinding(visit: (field: Field, findings: readonly Finding[]) => void): void {
    const { recording } = this;
    if (recording.isDescription) return;
    const looks =
      Look.Query |
      (recording.isRecorded ? Look.Pieces : 0) |
      (recording.hasClock ? Look.Time : 0) |
      (this.repeats.isEmpty ? 0 : Look.Id);
    this.fields.forEach({ wants: isLookedAt, looks }, (field) => {
      if (this.cover.hidesAll(field)) return;
      const findings = this.findings(field);
      if (findings.length > 0 && !this.cover.keeps(field)) visit(field, findings);
    });
  }

  /** Why a scalar will move: one finding for all of it, or one for each piece. */
  findings(field: Field): readonly Finding[] {
    // A field cannot name the type of its findings, which name fields in turn.
    return (field.findings ??= this.judged(field)) as readonly Finding[];
  }

  /** The credentials in the file, those that are allowed among them. */
  get secrets(): readonly Secret[] {
    return (this.found ??= findSecrets(this.fields));
  }

  /** The ids and tokens that move in the file. */
  get repeats(): Repeats {
    if (this.known) return this.known;
    const repeats = (this.known = new Repeats(this.cover, this.recording));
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

  private judged(field: Field): readonly Finding[] {
    if (field.column.inExample || (field.value.type === 'boolean' && field.column.part !== 'copy')) return NOTHING;
    let findings: readonly Finding[] | undefined;
    for (const pass of PASSES) findings ??= pass.alone?.(field, this);
    const first = findings?.at(0);
    const copy = first && first.signal !== copiedValue ? copyOf(field, this.recording) : undefined;
    if (!first || !copy) return findings ?? NOTHING;
    // A copy that moves is warned about like any value, but its rule goes on the whole of what the recorder copied.
    const { effect, target } = copy;
    return [{ ...first, effect, target, piece: undefined, signal: copiedValue, kind: first.kind ?? first.signal.kind }];
  }
}

/** Whether some signal looks at a name, or at the part of an exchange that it is in. */
function isLookedAt(name: Name, { part }: Pick<Column, 'part'>): boolean {
  // The `second` of a time in parts has no look of its own.
  return signalsNaming(name).length > 0 || (name.roles & Role.Time) !== 0 || RECORDERS_OWN.has(part);
}

function mayBeRepeated(name: Name): boolean {
  return (
    name.plain === 'contenttype' ||
    signalsNaming(name).some(({ isPassedOn, findsIds }) => isPassedOn ?? findsIds?.(name))
  );
}

/** Reports each place where a rule takes effect. `keep` and `allowSecrets` also do in headers and bodies that no rule opens. */
export function forEachInEffect(view: View, report: (covered: Covered) => void): void {
  forEachCovered(view, (covered) => {
    if (covered.rule.kind !== 'keep') report(covered);
  });
  const allows = ({ kind }: Rule): boolean => kind === 'allowSecrets';
  for (const { field, span } of view.rules.rules.some(allows) ? Judge.of(view).secrets : [])
    for (const rule of field.state.rules.filter(allows)) report({ rule, path: field.path, span });
  if (!view.rules.rules.some(({ kind }) => kind === 'keep')) return;
  const { fields, cover } = Judge.of(view);
  fields.forAll((field) => {
    if (isContainer(field.value) && field.value.size > 0) return;
    for (const rule of cover.keepers(field)) report({ rule, path: field.path, span: spanOf(field.value) });
  });
}
