import type { Difference } from '../../diff/place';
import type { Field } from '../../recording/field';
import { isFollowable } from '../../rules/ids';
import { formOfParts, type Part, partsText, rewriteText } from '../../rules/parts';
import { hidePatterns } from '../../rules/patterns';
import { hideSignatures } from '../../rules/signed-urls';
import type { FileScan } from '../../scan/file-scan';
import { isFollowed } from '../../scan/repeats';
import { detectPieces } from '../../signals/ask';
import { randomPiece, randomValue } from '../../signals/random-value';
import type { Successor } from '../../signals/replacements';
import type { Finding } from '../../signals/signal';
import { runsOf } from '../../text/runs';
import type { Noise, OpenEdit } from './judge';

/**
 * The noise that a text is, if every stretch in which it differs is explained: by an id that was replaced, by what a
 * warning finds in it, or with `mayGuess`, by being random on both sides.
 */
export function textNoise(
  edit: OpenEdit,
  scan: FileScan,
  sources: ReadonlyMap<Field, Difference>,
  mayGuess: boolean,
): Noise | undefined {
  const { after: field, texts, replacements } = edit;
  const whole = replacements.successorOf(texts[0]);
  const { followed, sources: ids } =
    field.value.type === 'string'
      ? replacements.follow(texts[0])
      : { followed: whole?.text ?? texts[0], sources: whole ? [whole] : [] };
  const findings = ids.map((id) => repeating(id, field));
  if (followed === texts[1]) return ids.length > 0 ? { field, findings, source: sources.get(ids[0].field) } : undefined;
  if (!/\d|[a-z][A-Z]/.test(texts[1]) || (field.value.type !== 'string' && texts[1].length < 8)) return undefined;

  const warned = scan.findings(field).filter((finding) => !isFollowed(finding));
  if (warned.length > 0 && !warned[0].piece)
    return warned[0].kind === 'repeated-id' || warned[0].target
      ? { field, findings: warned, isWarned: true }
      : undefined;
  // A generated name may read like a word on one side only, so the old side has a say.
  const explains = (found: readonly Finding[]): boolean =>
    formOfParts(hidden(followed, found, edit)) === formOfParts(hidden(texts[1], found, edit));
  if (warned.length > 0 && explains(warned)) return { field, findings: [...findings, ...warned], isWarned: true };
  const pieces = [...detectPieces(edit.before, edit.recordings[0]), ...warned];
  const [old, fresh] = [followed, texts[1]].map((text) => hidden(text, pieces, edit));
  findings.push(...pieces);
  if (formOfParts(old) === formOfParts(fresh)) return { field, findings, isWarned: true };
  const runs = mayGuess && field.value.type === 'string' ? runsOf(partsText(old), partsText(fresh)) : [];
  const guesses = runs.flatMap((run) => randomPiece(run, edit) ?? []);
  if (guesses.length === 0 || guesses.length < runs.length) return undefined;
  findings.unshift(...guesses.map((sign) => ({ ...sign, signal: randomValue })));
  // A pattern is only worth offering if it takes just what moved.
  return explains(findings) ? { field, findings } : undefined;
}

function repeating({ field: origin, finding }: Successor, field: Field): Finding {
  // An `ids` rule follows an id into strings, and a `fresh` rule into long numbers too.
  const isReached = isFollowable(origin.text) && (field.value.type === 'string' || finding.effect.ids !== undefined);
  const cover = isReached
    ? { target: finding.target ?? origin }
    : { effect: { kind: 'ids' } as const, target: undefined };
  return { ...finding, kind: 'repeated-id', reason: 'it follows a replaced id', ...cover };
}

function hidden(text: string, findings: readonly Finding[], { after, recordings }: OpenEdit): readonly Part[] {
  const effects = findings.map(({ effect }) => effect);
  const isSigned = effects.some(({ kind }) => kind === 'signedUrls');
  return hidePatterns(
    rewriteText([text], (data) => (isSigned ? hideSignatures(data, recordings[1].schemes) : undefined)),
    effects,
    after.value,
  );
}
