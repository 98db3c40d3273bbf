import * as vscode from 'vscode';
import { type FileFormat, fileFormatOf } from '../../core/formats/file-format';
import type { Source } from '../../service/tasks/forms';
import { pathOf } from '../active-file';
import { Refusal } from '../messages';
import { type Target, uriOf } from './target';

const FORMATS_BY_LANGUAGE: Readonly<Record<string, FileFormat['name'] | undefined>> = {
  jsonl: 'json-lines',
  yaml: 'yaml',
};

/** JSON that a command was called on. */
export interface Subject {
  readonly uri: vscode.Uri;
  /** Absent for a file that is not open, or is past the editor's size limit. */
  readonly document: vscode.TextDocument | undefined;
  readonly source: Source;
}

/** What a command that takes any JSON is to work on, with its selections and layout. */
export async function subjectOf(target: Target): Promise<Subject> {
  const uri = uriOf(target);
  if (!uri) throw new Refusal('Open a JSON document first.');
  const open = vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
  const document = open ?? (uri.scheme === 'file' ? undefined : await vscode.workspace.openTextDocument(uri));
  return { uri, document, source: sourceOf(uri, document) };
}

/** Describes a document to a worker. */
export function sourceOf(uri: vscode.Uri, document: vscode.TextDocument | undefined): Source {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const editor = editors.find((candidate) => candidate && candidate.document === document);
  const selections = (editor?.selections ?? [])
    .filter(({ isEmpty }) => !isEmpty)
    .map(({ start, end }) => {
      return { start: document?.offsetAt(start) ?? 0, end: document?.offsetAt(end) ?? 0 };
    });
  const { insertSpaces = true, tabSize = 2 } = editor?.options ?? {};
  return {
    file: pathOf(uri) ?? uri.toString(true),
    // A file goes by its name, as on the command line.
    format:
      (uri.scheme === 'file' ? undefined : FORMATS_BY_LANGUAGE[document?.languageId ?? '']) ??
      fileFormatOf(uri.path).name,
    selections,
    // For text with no indent the editor's setting is only a default, and the command line's is two spaces.
    indent: selections.length === 0 ? undefined : insertSpaces ? ' '.repeat(Number(tabSize)) : '\t',
    lineEnd: document?.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n',
  };
}
