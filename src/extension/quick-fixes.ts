import * as vscode from 'vscode';
import { oncePerObject } from '../core/json/collections';
import { inert } from '../report/safe-text';
import type { Pointer } from '../service/fields-at';
import type { FileReport } from '../service/file-report';
import { type Fixable, fixesFor, touchedBy } from '../service/fixes';
import type { Row } from '../service/row';
import { rulingTitle } from './commands/rulings';
import { draftsFor, RECORDING_SCHEME } from './documents';
import { logFailure } from './messages';
import type { OpenFiles } from './open-files';
import { fromPosition, toDiagnostic, toRange } from './ranges';
import type { Recordings } from './recordings';
import type { Reports } from './reports';
import type { WorkerThread } from './worker-thread';

const { QuickFix } = vscode.CodeActionKind;

/** Offers rules for what is under the cursor. None is preferred: Auto Fix must not decide what is noise. */
export function registerQuickFixes(
  worker: WorkerThread,
  openFiles: OpenFiles,
  reports: Reports,
  recordings: Recordings,
): vscode.Disposable {
  // Telling that takes a pass over the fixture, so it waits until the cursor is on a warning.
  const whyNoRules = oncePerObject(async ({ file }: FileReport) =>
    worker.run('whyNoRules', file, { drafts: await draftsFor([file]) }).catch(logFailure),
  );
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions({ uri }, range, { triggerKind }, token) {
      const recording = recordings.get(uri);
      const report = recording ?? (await openFiles.reportOf(uri));
      if (!report) return lockActions(uri, reports.get(uri.fsPath), range);
      // Any value can be called noise or data, so offering that unasked would put a light bulb on every line.
      const isAsked = triggerKind === vscode.CodeActionTriggerKind.Invoke && report.fixables !== undefined;
      const cursor = { start: fromPosition(range.start), end: fromPosition(range.end) };
      const packed = packedActions(uri, report, range);
      const pointer = { file: report.file, position: cursor.start, isInRecording: recording !== undefined };
      const rulings = isAsked && packed.length === 0 ? await rulingActions(worker, pointer, token) : [];
      const touched = touchedBy(cursor, report.fixables ?? []);
      const rules = touched.length > 0 ? ruleActions(uri, report, touched, await whyNoRules(report)) : [];
      return [
        ...secretActions(uri, report, range),
        ...packed,
        ...rules,
        ...statusActions(uri, report, range),
        ...rulings,
      ];
    },
  };
  return vscode.languages.registerCodeActionsProvider([{ scheme: 'file' }, { scheme: RECORDING_SCHEME }], provider, {
    providedCodeActionKinds: [QuickFix],
  });
}

function ruleActions(
  uri: vscode.Uri,
  { file, marks }: FileReport,
  touched: readonly [number, Fixable][],
  whyNoRules: ReadonlyMap<string, string | undefined> | undefined,
): vscode.CodeAction[] {
  const actions = touched.flatMap(([index, fixable]) => {
    const whyNot = whyNoRules?.get(fixable.selectors[0]);
    const fixes = fixesFor(fixable)
      .filter(({ keeps }) => keeps || whyNot === undefined)
      .map((fix) => quickFix(inert(fix.title), 'applyFix', { file, fix }, toDiagnostic(uri, marks[index])));
    if (whyNot === undefined) return fixes;
    return [new vscode.CodeAction(inert(`No rule is safe for ${fixable.field}: ${whyNot}`), QuickFix), ...fixes];
  });
  return [...actions, quickFix('Propose rules for all warnings…', 'proposeRules', vscode.Uri.file(file))];
}

async function rulingActions(
  worker: WorkerThread,
  at: Pointer,
  token: vscode.CancellationToken,
): Promise<vscode.CodeAction[]> {
  const { file } = at;
  const fields = (await worker.run('fieldsAt', at, { drafts: await draftsFor([file]), token }).catch(logFailure)) ?? [];
  if (fields.length === 0) return [];
  // With no row, the command asks which field of a packed body is meant.
  const row: Row | undefined =
    fields.length === 1 ? { id: 'cursor', label: '', about: { ...fields[0], file } } : undefined;
  const named = row?.about ?? { field: 'a field of this body' };
  return [true, false].map((isNoise) =>
    quickFix(inert(`${rulingTitle(isNoise, named)}…`), isNoise ? 'markNoise' : 'markData', row),
  );
}

/** A packed body's warnings are fixed in the readable form, where each has its own field. */
function packedActions(uri: vscode.Uri, { file, marks }: FileReport, range: vscode.Range): vscode.CodeAction[] {
  const mark = marks.find(({ path, range: body }) => path && toRange(body).intersection(range));
  if (!mark) return [];
  return [
    quickFix('Open this body in the recording', 'openRecording', { file, path: mark.path }, toDiagnostic(uri, mark)),
  ];
}

function secretActions(uri: vscode.Uri, { file, marks }: FileReport, range: vscode.Range): vscode.CodeAction[] {
  const touched = marks.filter(
    ({ code, range: first, related = [] }) =>
      code === 'secret' && [first, ...related].some((place) => toRange(place).intersection(range)),
  );
  if (touched.length === 0) return [];
  const allowing = touched.map((mark) => {
    const request = { file, selector: mark.selector };
    return quickFix(
      inert(`Allow the secret at ${mark.selector ?? ''} in this file`),
      'allowSecret',
      request,
      toDiagnostic(uri, mark),
    );
  });
  return [
    quickFix('Scrub the secrets in this fixture', 'scrub', vscode.Uri.file(file), toDiagnostic(uri, touched[0])),
    ...allowing,
  ];
}

function statusActions(uri: vscode.Uri, { standing, marks }: FileReport, range: vscode.Range): vscode.CodeAction[] {
  const mark = marks.find(({ code }) => code === standing?.status);
  if (!standing || !mark || mark.code === 'invalid' || range.start.line > 0) return [];
  return standing.actions
    .filter((action) => action !== 'scrub')
    .map((action) =>
      quickFix(
        action === 'explain' ? 'Explain what changed' : 'Accept this fixture',
        action,
        uri,
        toDiagnostic(uri, mark),
      ),
    );
}

function lockActions(uri: vscode.Uri, report: FileReport | undefined, range: vscode.Range): vscode.CodeAction[] {
  return (report?.marks ?? []).flatMap((mark) => {
    if (mark.code === 'conflict')
      return quickFix('Repair the merge conflict', 'repairLock', uri, toDiagnostic(uri, mark));
    const line = mark.range.start.line - 1;
    if (mark.about === undefined || line < range.start.line || line > range.end.line) return [];
    return quickFix(
      mark.isRenamed ? 'Accept it under its new name' : 'Drop this entry',
      'accept',
      vscode.Uri.file(mark.about),
      toDiagnostic(uri, mark),
    );
  });
}

function quickFix(title: string, name: string, argument: unknown, problem?: vscode.Diagnostic): vscode.CodeAction {
  const command = { title, command: `fixtureGuard.${name}`, arguments: [argument] };
  return Object.assign(new vscode.CodeAction(title, QuickFix), { command, diagnostics: problem && [problem] });
}
