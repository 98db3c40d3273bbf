import * as vscode from 'vscode';
import { slices } from '../core/json/collections';
import { inert } from '../report/safe-text';
import type { Pointer } from '../service/fields-at';
import { RECORDING_SCHEME } from './documents';
import { cursorAt, fromPosition, toRange } from './ranges';
import type { Recordings } from './recordings';
import { hoverOf } from './rule-notes';

/** Gives a readable form its outline, its folds, its hovers, and the way back to its file. */
export function registerRecordingFeatures(recordings: Recordings): vscode.Disposable {
  const { languages } = vscode;
  const selector = { scheme: RECORDING_SCHEME };
  return vscode.Disposable.from(
    languages.registerDocumentSymbolProvider(selector, {
      provideDocumentSymbols: (document) =>
        recordings.get(document.uri)?.outline.map(({ name, first, last }) => {
          const range = document.validateRange(new vscode.Range(first, 0, last, Number.MAX_SAFE_INTEGER));
          return new vscode.DocumentSymbol(
            inert(name),
            '',
            vscode.SymbolKind.Event,
            range,
            range.with({ end: range.start }),
          );
        }),
    }),
    languages.registerFoldingRangeProvider(selector, {
      provideFoldingRanges: ({ uri }) =>
        slices([...(recordings.get(uri)?.folds ?? [])], 2).map(([first, last]) => new vscode.FoldingRange(first, last)),
    }),
    languages.registerDefinitionProvider(selector, {
      provideDefinition: ({ uri }, { line }) => sourceOfLine(recordings, uri, line),
    }),
    languages.registerHoverProvider(selector, {
      provideHover({ uri }, position) {
        const recording = recordings.get(uri);
        const mark = recording?.marks.find(({ range, related = [] }) =>
          [range, ...related].some((each) => toRange(each).contains(position)),
        );
        return (
          recording && mark && new vscode.Hover(fixLink({ file: recording.file, position: fromPosition(position) }))
        );
      },
    }),
    languages.registerHoverProvider(selector, {
      provideHover({ uri }, position) {
        const recording = recordings.get(uri);
        const under = recording?.faded.filter(({ range }) => toRange(range).contains(position)) ?? [];
        if (!recording || under.length === 0) return undefined;
        const rules = [...new Set(under.map(({ rule }) => recording.rules[rule]))];
        return hoverOf({ range: under[under.length - 1].range, rules, denyListFile: recording.denyListFile });
      },
    }),
  );
}

/** Stands in for the link that the editor gives a problem only where it can be edited. */
function fixLink(pointer: Pointer): vscode.MarkdownString {
  const command = 'fixtureGuard.fixInRecording';
  // A bracket in a file's name would end the link.
  const argument = encodeURIComponent(JSON.stringify([pointer]))
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  const link = new vscode.MarkdownString(`[Quick Fix…](command:${command}?${argument})`);
  return Object.assign(link, { isTrusted: { enabledCommands: [command] } });
}

/** The place in its file that a line of a readable form comes from. */
export function sourceOfLine(recordings: Recordings, uri: vscode.Uri, line: number): vscode.Location | undefined {
  const recording = recordings.get(uri);
  if (!recording || recording.sources.length === 0) return undefined;
  const { file, sources } = recording;
  const at = Math.min(2 * line, sources.length - 2);
  return new vscode.Location(vscode.Uri.file(file), cursorAt({ line: sources[at], column: sources[at + 1] }));
}
