import { dirname } from 'node:path';
import type { Range } from '../core/json/positions';
import { counted } from '../core/text/words';
import { ruleUsage } from '../project/deny-list/rule-usage';
import { selectFixtures } from '../project/fixtures/selection';
import type { Progress } from '../project/host';
import type { OpenFolders } from './open-folders';

const MOST_FIELDS = 8;

/** What one rule of a deny-list takes effect on. */
export interface RuleNote {
  readonly range: Range;
  readonly isDead: boolean;
  readonly message: string;
  /** The first few path shapes that it reaches. */
  readonly fields: readonly string[];
}

/** A note for each rule of a deny-list. A rule is only called dead once every fixture could be read. */
export function ruleNotes(open: OpenFolders, denyListFile: string, progress?: Progress): RuleNote[] {
  const { parts } = selectFixtures(open.workspaceOf(denyListFile), [dirname(denyListFile)]);
  const part = parts.find(({ project }) => project.denyListFile === denyListFile);
  if (!part) return [];
  const { usage, problems } = ruleUsage(part, progress);
  return usage.flatMap(({ range, places, files, fields }) => {
    const isDead = places === 0;
    if (isDead && (problems.length > 0 || part.unsure)) return [];
    const reach = `Takes effect on ${counted(places, 'place')} in ${counted(files, 'fixture')}.`;
    const message = isDead ? 'This rule matches nothing in any fixture.' : reach;
    return { range, isDead, message, fields: fields.slice(0, MOST_FIELDS) };
  });
}
