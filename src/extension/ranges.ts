import * as vscode from 'vscode';
import type { Position, Range } from '../core/json/input';
import type { Mark } from '../service/marks';

/** The name under which problems and commands appear. */
export const SOURCE = 'Fixture Guard';

const { Error, Warning, Information, Hint } = vscode.DiagnosticSeverity;
const SEVERITIES = { error: Error, warning: Warning, information: Information, faded: Hint, hint: Hint };

/** Our positions count from 1, and the editor's from 0. */
export function fromPosition({ line, character }: vscode.Position): Position {
  return { line: line + 1, column: character + 1 };
}

/** A range as the editor counts it. */
export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line - 1, start.column - 1, end.line - 1, end.column - 1);
}

/** The empty range at a position. */
export function cursorAt(position: Position): vscode.Range {
  return toRange({ start: position, end: position });
}

/** Shows marks as a document's problems, in the place of those before. */
export function showMarks(problems: vscode.DiagnosticCollection, uri: vscode.Uri, marks: readonly Mark[]): void {
  const diagnostics = marks.map((mark) => toDiagnostic(uri, mark));
  problems.set(uri, diagnostics);
}

/** A mark as one of the editor's problems. */
export function toDiagnostic(uri: vscode.Uri, mark: Mark): vscode.Diagnostic {
  const { range, severity, code, message, related = [] } = mark;
  const diagnostic = new vscode.Diagnostic(toRange(range), message, SEVERITIES[severity]);
  diagnostic.source = SOURCE;
  diagnostic.code = code;
  if (severity === 'faded') diagnostic.tags = [vscode.DiagnosticTag.Unnecessary];
  diagnostic.relatedInformation = related.map(
    (other) => new vscode.DiagnosticRelatedInformation(new vscode.Location(uri, toRange(other)), 'The same field'),
  );
  return diagnostic;
}
