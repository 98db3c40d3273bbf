import { mkdtempSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { canonicalBytes, type Fingerprints, fingerprintsOf } from '../../core/fingerprint/fingerprint';
import { readDocument } from '../../core/json/read';
import { NO_RULES } from '../../core/rules/rule-set';
import { View } from '../../core/rules/view';
import { fingerprintFile, readWhole, rewritePretty } from '../../project/fixtures/fixture-file';
import { withFile } from '../../project/problem';
import { withUsableRules } from '../inspect';
import { layoutEdits, type LayoutRequest, type TextEdit, withSelected } from '../layout';
import type { Mark } from '../marks';
import { sidesOf } from '../sides';
import type { Job } from './job';

const LONGEST_HANDED_OVER = 4 * 1024 * 1024;

/** JSON to work on: the draft of `file` if the job has one, else the file on disk. */
export interface Source extends LayoutRequest {
  /** A path, or for a document that is no file, any name. */
  readonly file: string;
}

/** Text for a new tab. Long text comes as a file in the scratch folder, so that it never passes the extension host. */
export type Shown = { readonly text: string } | { readonly file: string };

/** Both fingerprints, under the rules that govern `ruledAs`. */
export function fingerprints({ open }: Job, { file, lines, ruledAs }: Source & { ruledAs?: string }): Fingerprints {
  const project =
    ruledAs === undefined ? undefined : withUsableRules(open).workspaceOf(ruledAs).projectOfStray(ruledAs);
  const rules = project?.rulesFor(project.pathOf(ruledAs ?? file)) ?? NO_RULES;
  return withFile(file, () => {
    if (!lines) return fingerprintsOf(new View(readDocument(readWhole(open.host, file)), rules));
    const [content, raw] = [rules, NO_RULES].map((given) => fingerprintFile(open.host, file, given, lines));
    return { content, raw };
  });
}

/** The edits of Canonicalize JSON for a document, which comes as a draft. `saved` says that the disk has it too. */
export function layOut({ open }: Job, { file, saved, ...request }: Source & { saved: boolean }): TextEdit[] {
  const text = open.drafts.get(file) ?? '';
  return withFile(file, () => {
    // The editor shows bytes that are not UTF-8 as U+FFFD, and saving would lose them.
    if (saved && text.includes('\ufffd')) readDocument(open.withoutDraft(file).host.read(file), request);
    return layoutEdits(text, request);
  });
}

/** Canonicalizes a file that the editor holds no document for, and says whether that changed it. */
export function layOutOnDisk({ open: { host } }: Job, { file, lines }: Source): boolean {
  return withFile(file, () => rewritePretty(host, file, lines));
}

/** The exact text behind the raw fingerprint. */
export function compact({ open }: Job, { file, lines, selections, scratch }: Source & { scratch: string }): Shown {
  const draft = open.drafts.get(file);
  const formOf = (bytes: Buffer): Buffer => canonicalBytes(readDocument(bytes, { lines }));
  return withFile(file, () => {
    const form = draft === undefined ? formOf(readWhole(open.host, file)) : withSelected(draft, selections, formOf);
    return toShown(form, scratch, lines ? 'canonical.jsonl' : 'canonical.json');
  });
}

/** The two sides of Explain. */
export function sides(
  { open }: Job,
  { file, branch, scratch }: { file: string; branch?: string; scratch: string },
): { before: Shown; after: Shown; same: boolean; marks: readonly Mark[] } {
  const { before, after, marks } = sidesOf(open, file, branch);
  const [left, right] = [before, after].map((text) => toShown(text, scratch, basename(file)));
  return { before: left, after: right, same: before === after, marks };
}

function toShown(content: Buffer | string, scratch: string, name: string): Shown {
  if (content.length <= LONGEST_HANDED_OVER) return { text: content.toString() };
  const file = join(mkdtempSync(join(scratch, 'text-')), name);
  writeFileSync(file, content, { mode: 0o600 });
  return { file };
}
