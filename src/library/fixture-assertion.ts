import { AssertionError } from 'node:assert';
import { fileURLToPath } from 'node:url';
import { Explainer } from '../core/explain/explainer';
import { toJsonText } from '../core/json/from-javascript';
import { isJsonLinesPath } from '../core/json/read';
import { diskHost } from '../node/disk-host';
import { viewOfBytes, viewOfFile } from '../project/fixtures/fixture-file';
import { withFile } from '../project/problem';
import { Workspace } from '../project/workspace';
import { printable } from '../report/safe-text';
import { textReport } from '../report/text-report';

/** The error that says how a value differs from a fixture under its project's rules, or `undefined` if it does not. */
export function fixtureMismatch(path: string | URL, value: unknown): AssertionError | undefined {
  const workspace = new Workspace(diskHost(), process.cwd());
  const file = workspace.resolve(typeof path === 'string' ? path : fileURLToPath(path));
  const project = workspace.projectOf(file);
  const rules = project.rulesFor(project.pathOf(file));
  const fixture = withFile(file, () => viewOfFile(workspace.host, file, rules));
  if (isJsonLinesPath(file) && !Array.isArray(value))
    throw new TypeError('a JSON Lines fixture is compared with an array');
  const text = isJsonLinesPath(file) ? Array.from(value as unknown[], toJsonText).join('\n') : toJsonText(value);

  const explainer = new Explainer();
  const name = workspace.nameOf(file);
  explainer.add(name, fixture, viewOfBytes(file, Buffer.from(text), rules));
  const explanation = explainer.finish();
  if (explanation.equal) return undefined;
  // The value has no lines of its own to point to, and in a test even likely noise is worth seeing.
  const groups = explanation.groups.map((group) => ({
    ...group,
    likelyNoise: false,
    changes: group.changes.map((change) => ({ ...change, line: undefined })),
  }));
  const report = textReport(
    { explanation: { ...explanation, groups }, problems: [] },
    { colour: false, verbose: false },
  );
  return new AssertionError({ message: `The value does not match ${printable(name)}:\n\n${report}` });
}
