import { join } from 'node:path';
import { canonicalBytes, type Fingerprints, fingerprintsOf } from '../../core/fingerprint/fingerprint';
import { FILE_FORMATS } from '../../core/formats/file-format';
import type { JsonDocument } from '../../core/json/document';
import { NO_RULES } from '../../core/rules/rule-set';
import { View } from '../../core/rules/view';
import { sha256 } from '../../core/text/sha256';
import { readWhole, rewritePretty } from '../../project/fixtures/fixture-file';
import { readingOf } from '../../project/fixtures/reading';
import { type Host, withFile } from '../../project/host';
import type { ChangeAddress } from '../../report/readable/change-positions';
import { LONGEST_HANDED_OVER } from '../../report/readable/columns';
import { withUsableRules } from '../inspect';
import type { Job } from '../job';
import { layoutEdits, type LayoutRequest, readSelected, type TextEdit } from '../layout';
import type { OpenFolders } from '../open-folders';
import { readableName } from '../readable-name';
import { type OpenedRecording, recordingOf, type RecordingRequest } from '../recording';
import { type ExplainedFile, type Sides, sidesOf } from '../sides';

/** JSON or YAML to work on: the draft of `file` if the job has one, else the file on disk. */
export interface Source extends LayoutRequest {
  /** A path, or for a document that is no file, any name. */
  readonly file: string;
}

/** Text for a new tab. Long text comes as a file in the scratch folder, so that it never passes the extension host. */
export type Shown = { readonly text: string } | { readonly file: string };

/** Both fingerprints, with what they rest on. */
export interface Fingerprinted extends Fingerprints {
  /** Whether they are of a selection, which no rule applies to. */
  readonly ofSelection: boolean;
  readonly underUnsavedRules: boolean;
}

/** Both fingerprints, under the rules that govern `ruledAs`. */
export function fingerprints({ open }: Job, { ruledAs, ...source }: Source & { ruledAs?: string }): Fingerprinted {
  const { file } = source;
  const usable = withUsableRules(open);
  const project = ruledAs === undefined ? undefined : usable.workspaceOf(ruledAs).projectOfStray(ruledAs);
  const { rules = NO_RULES, sideFiles } = project?.fixtureAt(project.pathOf(ruledAs ?? file)) ?? {};
  return withFile(file, () => {
    const selected = selectedDocument(open, source);
    const { content, raw } = selected
      ? fingerprintsOf(new View(selected, NO_RULES))
      : readingOf({ host: open.host, file, format: FILE_FORMATS[source.format], rules, sideFiles });
    const underUnsavedRules = !selected && usable.drafts.has(project?.denyListFile ?? '');
    return { content, raw, ofSelection: selected !== undefined, underUnsavedRules };
  });
}

/** The edits of Canonicalize JSON for a document, which comes as a draft. `saved` says that the disk has it too. */
export function layOut({ open }: Job, { file, saved, ...request }: Source & { saved: boolean }): TextEdit[] {
  const text = open.drafts.get(file) ?? '';
  return withFile(file, () => {
    // The editor shows bytes that are not UTF-8 as U+FFFD, and saving would lose them.
    if (saved && text.includes('\ufffd')) FILE_FORMATS[request.format].read(open.withoutDraft(file).host.read(file));
    return layoutEdits(text, request);
  });
}

/** Canonicalizes a file that the editor holds no document for, and says whether that changed it. */
export function layOutOnDisk({ open: { host } }: Job, { file, format }: Source): boolean {
  return withFile(file, () => rewritePretty(host, file, FILE_FORMATS[format]));
}

/** The exact text behind the raw fingerprint. */
export function compact({ open }: Job, { scratch, ...source }: Source & { scratch: string }): Shown {
  const { file, format } = source;
  return withFile(file, () => {
    const document = selectedDocument(open, source) ?? FILE_FORMATS[format].read(readWhole(open.host, file));
    const form = canonicalBytes(document);
    const name = join(scratch, sha256(form), format === 'json-lines' ? 'canonical.jsonl' : 'canonical.json');
    return form.length > LONGEST_HANDED_OVER ? asFile(open.disk, name, form) : { text: form.toString() };
  });
}

/** What Explain asks for. With `asFiles` set, both sides come in the form that is open already. */
export interface SidesRequest extends ExplainedFile {
  readonly scratch: string;
  readonly address?: ChangeAddress | undefined;
  readonly asFiles?: boolean | undefined;
}

/** The two sides of Explain. A long one is written to the same file each time, so that its editor follows. */
export function sides(
  { open }: Job,
  { scratch, address, asFiles, ...subject }: SidesRequest,
): Omit<Sides, 'before' | 'after'> & { before: Shown; after: Shown; same: boolean } {
  const { before, after, ...rest } = sidesOf(open, subject, address);
  const isLong = asFiles ?? Math.max(before.length, after.length) > LONGEST_HANDED_OVER;
  const folder = join(scratch, sha256(JSON.stringify(subject)).slice(0, 16));
  const name = readableName(subject.file);
  const shown = (side: string, text: string): Shown =>
    isLong ? asFile(open.disk, join(folder, side, name), text) : { text };
  return { before: shown('earlier', before), after: shown('current', after), same: before === after, ...rest };
}

/** A file's readable form. A long one comes as a file, with nothing placed in it. */
export function recording(
  { open }: Job,
  { scratch, ...request }: RecordingRequest & { scratch: string },
): OpenedRecording | { readonly longText: string } {
  const found = recordingOf(open, request);
  if ('sources' in found) return found;
  const longText = join(scratch, sha256(request.file).slice(0, 16), readableName(request.file));
  open.disk.write([[longText, found.text]]);
  return { longText };
}

function selectedDocument({ drafts }: OpenFolders, { file, format, selections }: Source): JsonDocument | undefined {
  return format === 'yaml' ? undefined : readSelected(drafts.get(file) ?? '', selections, FILE_FORMATS[format]);
}

function asFile(host: Host, file: string, content: Buffer | string): Shown {
  host.write([[file, content]]);
  return { file };
}
