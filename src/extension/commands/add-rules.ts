import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { counted } from '../../core/text/tokens';
import type { Addition } from '../../project/deny-list/addition';
import { DENY_LIST_NAME, LOCK_NAME } from '../../project/file-paths';
import type { Fix } from '../../service/fixes';
import type { Row, RuleRequest } from '../../service/view-rows';
import { documentOf, draftsFor } from '../documents';
import { mention, Refusal, tell } from '../messages';
import { pickRules } from '../rule-picker';
import { afterWriting, type Parts, runTask } from './target';
import { requireSaved } from './unsaved-work';

/** Writes rules into a deny-list, creating it if need be. It takes a quick fix's request, or a row with an offer. */
export async function addRules(parts: Parts, given: RuleRequest | Row): Promise<void> {
  const request = 'additions' in given ? given : given.offer;
  if (!request) return;
  const document = documentOf(request.denyListFile);
  if (document?.isDirty) return addToUnsaved(parts, document, request);
  const isItsLock = (lock: string): boolean => dirname(lock) === dirname(request.denyListFile);
  requireSaved([LOCK_NAME], isItsLock, () => addRules(parts, request));
  const added = await runTask(parts, 'Adding rules', 'addToFile', request);
  await afterWriting(parts);
  mention(`Added ${counted(added, 'rule')} to ${DENY_LIST_NAME}.`);
}

/** Adds the rules of a quick fix, or says why there are none. */
export async function applyFix(parts: Parts, request: { denyListFile: string; file: string; fix: Fix }): Promise<void> {
  const drafts = await draftsFor([request.file]);
  const { proposals: additions, whyNot } = await runTask(parts, 'Checking the rule', 'planFix', request, drafts);
  if (additions.length === 0) throw new Refusal(`No rule was added: ${whyNot ?? 'the warning is gone'}.`);
  await addRules(parts, { denyListFile: request.denyListFile, additions });
}

/** Lets a person choose among proposed rules. The command that calls this does not wait for the answer. */
export function offerRules(
  parts: Parts,
  { denyListFile, additions }: RuleRequest,
  title = `${counted(additions.length, 'rule')} would cover what is likely to move`,
  optional: readonly Addition[] = [],
): void {
  pickRules(title, additions, optional, async (chosen) => {
    await addRules(parts, { denyListFile, additions: chosen });
    await vscode.window.showTextDocument(vscode.Uri.file(denyListFile));
  });
}

/** Writing the file under unsaved edits would make their save fail, so the rules join those edits. */
async function addToUnsaved(parts: Parts, document: vscode.TextDocument, request: RuleRequest): Promise<void> {
  const { uri, version } = document;
  const text = await parts.worker.run('addToDraft', request, { drafts: await draftsFor() });
  const edit = new vscode.WorkspaceEdit();
  edit.replace(uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  if (document.version !== version || !(await vscode.workspace.applyEdit(edit))) {
    throw new Refusal('The deny-list changed meanwhile, so no rule was added.');
  }
  await parts.openFiles.settled();
  const advice = 'Save it, then accept the fixtures that it makes stale.';
  tell(`${DENY_LIST_NAME} has unsaved changes, so the rule was added to them. ${advice}`, {
    Show: () => vscode.window.showTextDocument(document),
  });
}
