import type { Position } from '../../core/json/input';
import { fieldsAt, type PointedField, type Pointer } from '../fields-at';
import type { FileReport } from '../file-report';
import { hoverAt, type RuleHover, type RuleNote, ruleNotes } from '../hover';
import { inspect, isGuarded, ownersOf } from '../inspect';
import type { Job } from '../job';
import { accept, restore, undo, undoAccept } from './accepting';
import { branches, changes } from './changes';
import { contract } from './contracts';
import { compact, fingerprints, layOut, layOutOnDisk, recording, sides } from './forms';
import { applyToDraft, applyToFile, planAllowing, planFix, planRules, planRuling, whyNoRules } from './offers';
import { followRenames } from './renaming';
import { denyListOf, learn, propose } from './rule-tasks';
import { scrub } from './scrubbing';
import { createDenyList, init } from './setting-up';

/** Everything that the editor asks of a worker. Inputs and outputs are plain data. */
export const tasks = {
  isGuarded: ({ open }: Job, file: string): boolean => isGuarded(open, file),
  inspect: ({ open, progress }: Job, file: string): FileReport | undefined => inspect(open, file, progress),
  hover: ({ open }: Job, at: { file: string; position: Position }): RuleHover | undefined =>
    hoverAt(open, at.file, at.position),
  fieldsAt: ({ open }: Job, at: Pointer): PointedField[] => fieldsAt(open, at),
  ownersOf: ({ open }: Job, file: string): string[] => ownersOf(open, file),
  ruleNotes: ({ open, progress }: Job, file: string): RuleNote[] => ruleNotes(open, file, progress),
  surveyAll: ({ open, progress, survey }: Job, _: undefined): void => survey.all(open, progress),
  surveyTouched: ({ open, progress, survey }: Job, paths: string[]): boolean => survey.touched(open, paths, progress),
  accept,
  applyToDraft,
  applyToFile,
  branches,
  changes,
  compact,
  contract,
  createDenyList,
  denyListOf,
  fingerprints,
  followRenames,
  init,
  layOut,
  layOutOnDisk,
  learn,
  planAllowing,
  planFix,
  planRules,
  planRuling,
  propose,
  recording,
  restore,
  scrub,
  sides,
  undo,
  undoAccept,
  whyNoRules,
};
