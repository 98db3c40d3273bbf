import * as vscode from 'vscode';
import { DENY_LIST_NAME } from '../project/file-paths';
import { codeSpan } from '../report/safe-text';
import type { RuleHover } from '../service/hover';
import { draftsFor } from './drafts';
import { logFailure } from './messages';
import type { OpenFiles } from './open-files';
import { fromPosition, SOURCE, toRange } from './ranges';
import type { WorkerThread } from './worker-thread';

/** Names the rule that covers the field under the pointer. */
export function registerHovers(worker: WorkerThread, openFiles: OpenFiles): vscode.Disposable {
  return vscode.languages.registerHoverProvider(
    { scheme: 'file' },
    {
      async provideHover({ uri }, position, token) {
        if (!(await openFiles.reportOf(uri))?.standing) return undefined;
        const input = { file: uri.fsPath, position: fromPosition(position) };
        const hover = await worker
          .run('hover', input, { drafts: await draftsFor([uri.fsPath]), token })
          .catch(logFailure);
        return hover && new vscode.Hover(contentsOf(hover), toRange(hover.range));
      },
    },
  );
}

function contentsOf({ rules, denyListFile }: RuleHover): vscode.MarkdownString[] {
  return rules.map(({ text, meaning, line }) => {
    const target = vscode.Uri.file(denyListFile).with({ fragment: `L${line}` });
    const link = `[${DENY_LIST_NAME}:${line}](${target.toString()})`;
    return new vscode.MarkdownString(`${SOURCE}: ${codeSpan(text)} in ${link}\n\n${meaning}`);
  });
}
