import type { Difference } from '../diff/place';
import { isContainer } from '../json/value';
import type { Field } from '../recording/field';
import type { Recording } from '../recording/recording';
import { formOfParts, type Part, partsText, rewriteText } from '../rules/parts';
import { hidePatterns } from '../rules/patterns';
import { hideSignatures } from '../rules/signed-urls';
import { confirm, confirmAsRandom, detect, detectPieces } from '../signals/ask';
import { copiedValue } from '../signals/bookkeeping';
import { randomPiece, randomValue } from '../signals/random-value';
import type { Edit, Finding } from '../signals/signal';
import { isUuid } from '../text/id-forms';
import { runsOf } from '../text/runs';
import { isFollowed, isTestsOwn, type Repeats, type Replacements } from './moving-ids';

/** A shorter number is a count or an amount, whatever it looks like. */
const SHORTEST_GENERATED_NUMBER = 8;
/** A path is copied for each piece, so broken JSON that never closes must not make it ever longer. */
const DEEPEST_NAMED = 100;
const JSON_TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"?\s*(:?)|[{}]/g;

/** What is known of the recording that a field is in. */
export interface Evidence {
  readonly recording: Recording;
  readonly repeats: Repeats;
  findings(field: Field): readonly Finding[];
}

/** An edit, with the difference that it is and the ids that were replaced around it. */
export interface OpenEdit extends Edit {
  readonly difference: Difference;
  readonly replacements: Replacements;
}

/** Why one change looks like noise. */
export interface Noise {
  /** Where it is in the new recording. */
  readonly field: Field;
  /** One for the whole value, or one for each thing that moved in a text. */
  readonly findings: readonly Finding[];
  /** For a value that only repeats a replaced id: the change to that id. */
  readonly source?: Difference;
  /** Whether both recordings would warn about it, so that it needs no other change to vouch for it. */
  readonly isWarned?: boolean;
  /** The old recording, which a rule for it must cover too. */
  readonly earlier?: Recording;
}

/** One way of explaining a value: by one recording `alone`, or by what moved `between` two. */
interface Pass {
  alone?(field: Field, evidence: Evidence): readonly Finding[] | undefined;
  between?(edit: OpenEdit, evidence: Evidence): Noise | undefined;
}

/** The one order in which noise is settled, for warnings and for the fold. The first pass to explain a value has the say. */
export const PASSES: readonly Pass[] = [
  // A signal knows the whole value.
  { alone: wholeValue, between: (edit) => wholeEdit(edit, confirm(edit)) },
  // It holds ids and pieces that are known to move. Failing that, it may be a new id that later edits repeat.
  {
    alone: knownPieces,
    between: (edit, evidence) => textNoise(edit, evidence, false) ?? wholeEdit(edit, confirmAsRandom(edit)),
  },
  // Its other pieces are random on both sides.
  { between: (edit, evidence) => textNoise(edit, evidence, true) },
  // It only follows from other things.
  {
    alone(field, { recording }) {
      const derived = detect(field, recording);
      return derived && [derived];
    },
  },
];

function wholeValue(field: Field, evidence: Evidence): readonly Finding[] | undefined {
  const whole = detect(field, evidence.recording);
  if (whole?.followsRequest !== undefined && movesInRequest(field.owner, evidence))
    return [{ ...whole, isDerived: false, reason: whole.followsRequest }];
  if (!whole || whole.isDerived) return undefined;
  return whole.followsRequest === undefined ? [evidence.repeats.lead(field, whole)] : [];
}

/** Whether something moves in the URL or the body that is at or below a field. */
function movesInRequest(field: Field | undefined, evidence: Evidence): boolean {
  const part = field?.column.part;
  if (!field || (part !== undefined && part !== 'url' && part !== 'requestBody')) return false;
  if (!isContainer(field.value)) return part !== undefined && evidence.findings(field).length > 0;
  for (let index = 0; index < field.value.size; index++) if (movesInRequest(field.child(index), evidence)) return true;
  return false;
}

function knownPieces(field: Field, { recording, repeats }: Evidence): readonly Finding[] | undefined {
  // Of all that is derived, only a copy can hold an id.
  const mayRepeat = (detect(field, recording)?.signal ?? copiedValue) === copiedValue;
  const repeated = mayRepeat ? repeats.find(field) : undefined;
  if (repeated && !repeated[0].piece) return repeated;
  const pieces = detectPieces(field, recording);
  if (pieces.length === 0 && !repeated) return undefined;
  return withInnerNames(field.text, withoutOverlaps(pieces, repeated ?? [], field.text.length));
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

/** Notes in which members each piece stands, in JSON that a scrubber has broken with a bare `<ID>` and no rule can open. */
function withInnerNames(text: string, findings: readonly Finding[]): readonly Finding[] {
  if (!/^[\s[]*\{\s*"/.test(text)) return findings;
  const tokens = text.matchAll(JSON_TOKEN);
  const open: string[] = [];
  let token = tokens.next().value;
  const inOrder = findings.toSorted((a, b) => (a.piece?.start ?? 0) - (b.piece?.start ?? 0));
  return inOrder.map((finding) => {
    const { piece } = finding;
    if (!piece) return finding;
    for (; token && token.index < piece.start; token = tokens.next().value) {
      if (token[0] === '{') open.push('');
      else if (token[0] === '}') open.pop();
      else if (token[2] === ':') open.splice(-1, 1, token[1]);
    }
    return { ...finding, piece: { ...piece, names: open.slice(0, DEEPEST_NAMED) } };
  });
}

function wholeEdit(edit: OpenEdit, finding: Finding | undefined): Noise | undefined {
  const { before, after, difference, replacements } = edit;
  if (!finding || (isFollowed(finding) && !replacements.addId(before.text, { field: after, finding, difference })))
    return undefined;
  const isDoubtful =
    finding.isDoubtful === true || (isTestsOwn(after, finding, edit.recordings[1]) && !isUuid(after.text));
  return {
    field: after,
    findings: [{ ...finding, isDoubtful }],
    isWarned: Boolean(before.finding && after.finding),
    earlier: edit.recordings[0],
  };
}

/**
 * The noise that a text is, if every stretch in which it differs is explained: by an id that was replaced, by what a
 * warning finds in it, or with `mayGuess`, by being random on both sides.
 */
export function textNoise(edit: OpenEdit, evidence: Evidence, mayGuess: boolean): Noise | undefined {
  const { after: field, texts, replacements } = edit;
  const isString = field.value.type === 'string';
  const { followed, findings, source } = replacements.follow(texts[0], field);
  if (followed === texts[1]) return source && { field, findings, source };
  if (!/\d|[a-z][A-Z]/.test(texts[1]) || (!isString && texts[1].length < SHORTEST_GENERATED_NUMBER)) return undefined;
  const warned = evidence.findings(field).filter((finding) => !isFollowed(finding));
  const whole = warned.at(0);
  if (whole && !whole.piece)
    return whole.kind === 'repeated-id' || whole.target ? { field, findings: warned, isWarned: true } : undefined;
  const explains = (found: readonly Finding[]): boolean =>
    formOfParts(hidden(followed, found, edit)) === formOfParts(hidden(texts[1], found, edit));
  if (warned.length > 0 && explains(warned)) return { field, findings: [...findings, ...warned], isWarned: true };
  // A generated name may read like a word on one side only, so the old side has a say.
  const pieces = [...detectPieces(edit.before, edit.recordings[0]), ...warned];
  const [old, fresh] = [followed, texts[1]].map((text) => hidden(text, pieces, edit));
  findings.push(...pieces);
  if (formOfParts(old) === formOfParts(fresh)) return { field, findings, isWarned: true };
  const runs = mayGuess && isString ? runsOf(partsText(old), partsText(fresh)) : [];
  const guesses = runs.flatMap((run) => randomPiece(run, edit) ?? []);
  if (guesses.length === 0 || guesses.length < runs.length) return undefined;
  findings.unshift(...guesses.map((sign) => ({ ...sign, signal: randomValue })));
  // A pattern is only worth offering if it takes just what moved.
  return explains(findings) ? { field, findings } : undefined;
}

function hidden(text: string, findings: readonly Finding[], { after, recordings }: OpenEdit): readonly Part[] {
  const effects = findings.map(({ effect }) => effect);
  const isSigned = effects.some(({ kind }) => kind === 'signedUrls');
  const unsigned = rewriteText([text], (data) => (isSigned ? hideSignatures(data, recordings[1].schemes) : undefined));
  return hidePatterns(unsigned, effects, after.value);
}
