import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { counted } from '../../core/text/tokens';
import type { Addition } from '../../project/deny-list/addition';
import { DENY_LIST_NAME, LOCK_NAME } from '../../project/file-paths';
import type { Fix } from '../../service/fixes';
import type { Row, RuleRequest } from '../../service/row';
import type { EditRequest, Planned } from '../../service/tasks/offers';
import { documentOf, draftsFor, replaceText } from '../documents';
import { type Buttons, mention, Refusal, tell, tellSetUp } from '../messages';
import { showPreview } from '../preview-picker';
import { pickRules } from '../rule-picker';
import { afterWriting, type Parts, runTask } from './target';
import { requireSaved } from './unsaved-work';

/** Adds the rules that a row of the Fixtures view has on offer. */
export async function addRules(parts: Parts, { label, offer }: Row): Promise<void> {
  if (!offer) return;
  const planned = await runTask(parts, 'Checking the rule', 'planRules', { ...offer, seen: 1 }, await draftsFor());
  await takeOffer(parts, `Cover: ${label}`, planned);
}

/** Makes the edit of a quick fix, or says why there is none. */
export async function applyFix(parts: Parts, request: { file: string; fix: Fix }): Promise<void> {
  const planned = await runTask(parts, 'Checking the rule', 'planFix', request, await draftsFor([request.file]));
  await takeOffer(parts, request.fix.title, planned);
}

/** Lets a person choose among proposed rules. The command that calls this does not wait for the answer. */
export function offerRules(
  parts: Parts,
  { denyListFile, additions }: RuleRequest,
  title = `${counted(additions.length, 'rule')} would cover what is likely to move`,
  optional: readonly Addition[] = [],
): void {
  pickRules(title, additions, optional, async (chosen) => {
    const request = { denyListFile, additions: chosen, seen: chosen.length };
    const planned = await runTask(parts, 'Checking the rules', 'planRules', request, await draftsFor());
    const show = (): Thenable<unknown> => vscode.window.showTextDocument(vscode.Uri.file(denyListFile));
    await takeOffer(parts, `Add ${counted(chosen.length, 'rule')}`, planned, { afterwards: show });
  });
}

/** What goes with an offer. */
interface Extras {
  /** What a person may choose in its place. */
  readonly others?: Buttons;
  readonly afterwards?: () => unknown;
}

/** Makes a planned edit. One that does more than its title says is shown first, and the answer is not waited for. */
export async function takeOffer(
  parts: Parts,
  title: string,
  planned: Planned,
  { others = {}, afterwards }: Extras = {},
): Promise<void> {
  if ('whyNot' in planned) throw new Refusal(`Nothing was written: ${planned.whyNot}.`, others);
  const { denyListFile, edit, lines, asks } = planned;
  const apply = async (): Promise<void> => {
    await write(parts, { denyListFile, edit });
    await afterwards?.();
  };
  if (asks) showPreview(title, lines, { Apply: apply, ...others });
  else await apply();
}

async function write(parts: Parts, request: EditRequest): Promise<void> {
  const document = documentOf(request.denyListFile);
  if (document?.isDirty) return addToUnsaved(parts, document, request);
  const isItsLock = (lock: string): boolean => dirname(lock) === dirname(request.denyListFile);
  requireSaved([LOCK_NAME], isItsLock, () => write(parts, request));
  const done = await runTask(parts, 'Writing the rules', 'applyToFile', request);
  await afterWriting(parts);
  if (done.isSetUp) tellSetUp(done);
  else mention(done.message);
}

/** Writing the file under unsaved edits would make their save fail, so the rules join those edits. */
async function addToUnsaved(parts: Parts, document: vscode.TextDocument, request: EditRequest): Promise<void> {
  const { version } = document;
  const text = await parts.worker.run('applyToDraft', request, { drafts: await draftsFor() });
  if (!(await replaceText(document, version, text)))
    throw new Refusal('The deny-list changed meanwhile, so no rule was added.');
  await parts.openFiles.settled();
  const advice = 'Save it, then accept the fixtures that it makes stale.';
  tell(`${DENY_LIST_NAME} has unsaved changes, so the edit was added to them. ${advice}`, {
    Show: () => vscode.window.showTextDocument(document),
  });
}
