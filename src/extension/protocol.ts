import type { Problem } from '../project/host';
import type { SurveyBatch } from '../service/survey';
import type { tasks } from '../service/tasks/tasks';

/** The name of something that a worker does. */
export type TaskName = keyof typeof tasks;

/** What a task is given. */
export type Input<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[1];

/** What a task gives back. */
export type Output<Name extends TaskName> = ReturnType<(typeof tasks)[Name]>;

/** A document's text in pieces: UTF-8, which passes to a worker without a copy, or text that UTF-8 cannot hold. */
export type TextPieces = readonly (ArrayBuffer | string)[];

/** A message to a worker. */
export interface Request {
  readonly id: number;
  readonly name: TaskName;
  readonly input: unknown;
  readonly folders: readonly string[];
  readonly trusted: boolean;
  /** The programs that VS Code's `git.path` names. */
  readonly gitPaths: readonly string[];
  readonly drafts: ReadonlyMap<string, TextPieces>;
  /** Shared with the editor, which sets it to stop the task: a busy worker reads no messages. */
  readonly cancelled: Int32Array;
}

/** A message from a worker. The first three kinds may come many times; any other ends a task. */
export type Reply =
  | { readonly kind: 'batch'; readonly batch: SurveyBatch }
  | { readonly kind: 'progress'; readonly id: number; readonly done: number; readonly total: number }
  | { readonly kind: 'interim'; readonly id: number; readonly output: unknown }
  | { readonly kind: 'done'; readonly id: number; readonly output: unknown }
  | { readonly kind: 'cancelled'; readonly id: number }
  | { readonly kind: 'refused'; readonly id: number; readonly problems: readonly Problem[] }
  | { readonly kind: 'failed'; readonly id: number; readonly error: unknown };
