import type { OpenFolders } from '../../project/editor/open-folders';
import type { Survey } from '../../project/editor/survey';
import type { Progress } from '../../project/warnings';

/** What every task works with. */
export interface Job {
  readonly open: OpenFolders;
  readonly progress: Progress;
  /** It lasts as long as the worker does. */
  readonly survey: Survey;
}
