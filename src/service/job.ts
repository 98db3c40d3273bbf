import type { Progress } from '../project/host';
import type { OpenFolders } from './open-folders';
import type { Survey } from './survey';

/** What every task works with. */
export interface Job {
  readonly open: OpenFolders;
  readonly progress: Progress;
  /** Hands over a first form of the task's result, where the rest takes long. */
  readonly interim?: (output: unknown) => void;
  /** It lasts as long as the worker does. */
  readonly survey: Survey;
}
