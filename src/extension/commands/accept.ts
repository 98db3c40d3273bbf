import * as vscode from 'vscode';
import { appendTo } from '../../core/json/collections';
import { counted, namedFew } from '../../core/text/tokens';
import { HARMLESS } from '../../project/check/verdict';
import { DENY_LIST_NAME, LOCK_NAME } from '../../project/file-paths';
import { type FolderReview, groupsIn, versionsIn, withoutFixtures } from '../../service/review/model';
import { listedChanges } from '../../service/review/rows';
import type { AcceptRequest } from '../../service/tasks/accepting';
import { activeUri } from '../documents';
import { type Buttons, logFailure, mention, Refusal, requireTrust, tell, tellProblems } from '../messages';
import { showPreview } from '../preview-picker';
import { openFolders } from '../worker-thread';
import { explain } from './compare';
import { goTo, requireChanges } from './reviewing';
import { proposeRules } from './set-up';
import { afterWriting, fileOf, type Parts, requireFile, rowOf, runTask, type Target } from './target';
import { requireSaved, saveBeforeWriting } from './unsaved-work';

// A question lists this many breaking changes, which is what a picker shows without scrolling.
const MOST_ASKED_ABOUT = 10;
// So many accepted fixtures get their new status ahead of the check of all, which would only repeat the rest.
const FIRST_CHECKED = 100;

/** What takes back each accept of this window, the latest last. */
const undos: (() => Promise<void>)[] = [];

/** Stores the fingerprints of one fixture or of a row's, or drops the entries of missing ones. */
export function accept(parts: Parts, target: Target): Promise<void> {
  return acceptWhole(parts, rowOf(target)?.fixtures?.files ?? requireFile(parts, target));
}

/** Accepts all that changed in one fixture, in some, or in all. It asks first if that takes a break that no one has seen. */
export async function acceptWhole(parts: Parts, files: AcceptRequest['files']): Promise<void> {
  const { review } = parts;
  await prepare(parts, files, () => acceptWhole(parts, files));
  const fresh = await runTask(parts, 'Comparing', 'changes', { files });
  const versions = versionsIn(fresh);
  // Some breaks show only beside the other fixtures, which the view has compared.
  const listed = review.reviews.flatMap((folder) => withoutFixtures(folder, outdatedIn(folder, versions)));
  const unseen = groupsIn([...listed, ...fresh])
    .filter(({ impact }) => impact === 'breaking')
    .flatMap((group) =>
      [...group.digests.keys()].flatMap((file) => (review.hasSeen(group, file) ? [] : { group, file })),
    );
  const take = (): Promise<void> => store(parts, { files, versions });
  if (unseen.length === 0) return take();
  const byTitle = new Map<string, string[]>();
  for (const { group, file } of unseen) appendTo(byTitle, group.row.label, file);
  const lines = [...byTitle]
    .slice(0, MOST_ASKED_ABOUT)
    .map(([title, held]) => `${title}, in ${namedFew(review.namesOf(new Set(held)))}`);
  const rest = byTitle.size - lines.length;
  const [{ group, file }] = unseen;
  const showFirst = async (): Promise<void> => {
    await explain(parts, listedChanges(group).find((row) => row.file === file) ?? vscode.Uri.file(file), false);
    review.noteSeen(group, file);
  };
  const choices: Buttons = {
    'Show Me First': showFirst,
    ...(files === undefined && { 'Accept Only What Breaks Nothing': () => acceptHarmless(parts) }),
    'Accept Anyway': take,
  };
  const title = `This accepts ${counted(byTitle.size, 'breaking change')} that you have not looked at`;
  showPreview(title, rest > 0 ? [...lines, `and ${rest} more`] : lines, choices, 'What breaks');
}

/** The fixtures of a review that are not being accepted, or are another version by now. */
function outdatedIn(folder: FolderReview, versions: ReadonlyMap<string, string>): Set<string> {
  return new Set([...folder.versions].flatMap(([file, version]) => (versions.get(file) === version ? [] : file)));
}

/** Accepts every fixture that has no breaking change. */
export async function acceptHarmless(parts: Parts): Promise<void> {
  requireTrust('no one can tell what breaks');
  await prepare(parts, undefined, () => acceptHarmless(parts));
  await store(parts, { only: HARMLESS });
}

/** Accepts the fixtures whose groups are all ticked, as they were when they were listed. */
export async function acceptReviewed(parts: Parts): Promise<void> {
  const { review, walk } = parts;
  refuseInReview(parts);
  await requireChanges(parts);
  const { ready, waiting, unticked } = review.ticks.readinessOf(review.reviews);
  const versions = versionsIn(review.reviews);
  const holders = namedFew(unticked.map(({ row, digests }) => `"${row.label}" (${digests.size})`));
  const why = unticked.length > 0 ? `not ticked: ${holders}` : 'their changes could not be listed';
  const held = waiting > 0 ? `${counted(waiting, 'fixture')} still ${waiting === 1 ? 'waits' : 'wait'}; ${why}.` : '';
  const showNext = (): unknown => {
    const next = walk.nextUnticked();
    return next && goTo(parts, next);
  };
  if (ready.length === 0) throw new Refusal(`No fixture has all its groups ticked. ${held}`, { 'Show Next': showNext });
  await prepare(parts, ready, () => acceptReviewed(parts));
  await store(parts, { files: ready, versions }, held);
}

/** Accepting settles a lock's merge conflict on the way, even where it takes no fixture. */
export async function repairLock(parts: Parts): Promise<void> {
  await prepare(parts, [], () => repairLock(parts));
  await store(parts, { files: [] });
}

/** Takes back the latest accept of this window. */
export async function undoAccept(): Promise<void> {
  const undo = undos.at(-1);
  if (!undo) throw new Refusal('There is no accept to take back in this window.');
  await undo();
}

function refuseInReview({ review }: Parts): void {
  if (review.branch === undefined) return;
  const message = `This is a review against ${review.branch}, which writes no lock. End it to accept.`;
  throw new Refusal(message, { 'End Review': () => review.against(undefined) });
}

async function prepare(parts: Parts, files: AcceptRequest['files'], again: () => unknown): Promise<void> {
  refuseInReview(parts);
  if (typeof files !== 'string' && openFolders().length === 0) throw new Refusal('Open a folder first.');
  const named = [files ?? []].flat();
  await saveBeforeWriting(parts, named.length > 0 ? named : openFolders(), again);
}

async function store(parts: Parts, request: AcceptRequest, held = ''): Promise<void> {
  const { review, explanations, walk } = parts;
  const { files, left, rewritten, repaired, setUps, problems } = await runTask(parts, 'Accepting', 'accept', request);
  const names = namedFew(review.namesOf(files));
  const wasExplaining = files.includes(fileOf(parts, undefined) ?? '') && explanations.isAcceptable(activeUri());
  const restoreTicks = review.noteAccepted(files);
  const undo = async (): Promise<void> => {
    requireSaved([LOCK_NAME, DENY_LIST_NAME], (file) => rewritten.some((each) => each.file === file), undo);
    await parts.worker.run('undoAccept', rewritten);
    undos.splice(undos.indexOf(undo), 1);
    restoreTicks();
    await afterWriting(parts, files.slice(0, FIRST_CHECKED));
    mention(`Took back the accept of ${names}.`);
  };
  const canUndo = files.length > 0 && rewritten.length > 0;
  if (canUndo) undos.push(undo);
  // The next change takes the tab of the one that was accepted, so that the focus stays in Explain.
  const next = wasExplaining ? walk.nextUnticked() : undefined;
  if (next) await goTo(parts, next).catch(logFailure);
  await explanations.close(new Set(files));
  await afterWriting(parts, files.slice(0, FIRST_CHECKED));
  const count = files.length > 1 ? `${counted(files.length, 'fixture')}: ` : '';
  const sentences = [
    setUps.join(' ') || (files.length === 0 ? 'Nothing was accepted.' : `Accepted ${count}${names}.`),
    repaired && 'The merge conflict in the lock is repaired.',
    left.length > 0 && `That leaves ${left.join(', and ')}.`,
    held,
  ];
  const done = sentences.filter(Boolean).join(' ');
  if (problems.length > 0) tellProblems(problems, `${done} `);
  else if (setUps.length > 0) tell(done, { 'Propose Rules': () => proposeRules(parts, vscode.Uri.file(files[0])) });
  else if (files.length + left.length === 0 && !repaired) tell('There is nothing to accept.');
  else tell(done, canUndo ? { Undo: undo } : {});
}
