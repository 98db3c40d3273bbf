import type { Position } from '../../core/json/input';
import type { FileReport } from '../file-report';
import { hoverAt, type RuleHover, type RuleNote, ruleNotes } from '../hover';
import { inspect, isGuarded } from '../inspect';
import type { Job } from '../survey';
import { accept, init, restore, undoRestore } from './accepting';
import { branches, changes } from './changes';
import { compact, fingerprints, layOut, layOutOnDisk, sides } from './forms';
import { addToDraft, addToFile, createDenyList, denyListOf, learn, planFix, propose } from './rule-tasks';

/** Everything that the editor asks of a worker. Inputs and outputs are plain data. */
export const tasks = {
  isGuarded: ({ open }: Job, file: string): boolean => isGuarded(open, file),
  inspect: ({ open, progress }: Job, file: string): FileReport | undefined => inspect(open, file, progress),
  hover: ({ open }: Job, at: { file: string; position: Position }): RuleHover | undefined =>
    hoverAt(open, at.file, at.position),
  ruleNotes: ({ open, progress }: Job, file: string): RuleNote[] => ruleNotes(open, file, progress),
  surveyAll: ({ open, progress, survey }: Job, _: undefined): void => survey.all(open, progress),
  surveyTouched: ({ open, progress, survey }: Job, paths: string[]): boolean => survey.touched(open, paths, progress),
  accept,
  addToDraft,
  addToFile,
  branches,
  changes,
  compact,
  createDenyList,
  denyListOf,
  fingerprints,
  init,
  layOut,
  layOutOnDisk,
  learn,
  planFix,
  propose,
  restore,
  sides,
  undoRestore,
};
