import { AssertionError } from 'node:assert';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Contract } from '../core/contract/contract';
import { Explainer } from '../core/explain/explainer';
import { checkedPrettyText } from '../core/fingerprint/other-forms';
import { readDocument } from '../core/json/read';
import { gatherRules } from '../core/rules/kinds';
import { listRules, type Rules } from '../core/rules/rule';
import { View } from '../core/rules/view';
import { diskHost } from '../node/disk-host';
import { sideOf } from '../project/compare/versions';
import { DENY_LIST_NAME } from '../project/file-paths';
import type { FileSecret } from '../project/fixtures/reading';
import { ProblemError, withFile } from '../project/host';
import { type Project, Workspace } from '../project/project';
import { readContract } from '../project/read-contract';
import { secretsSince } from '../project/secrets/new-secrets';
import { printable } from '../report/safe-text';
import { textReport } from '../report/text-report';
import { toJsonText } from './from-javascript';

/** The project that governs a path, as the command line would find it, and that path made absolute. */
function projectAround(path: string | URL): { workspace: Workspace; project: Project; file: string } {
  const workspace = new Workspace(diskHost(), process.cwd());
  const file = workspace.resolve(typeof path === 'string' ? path : fileURLToPath(path));
  const folder = workspace.host.stat(file)?.isFolder ? file : dirname(file);
  return { workspace, file, project: workspace.projectAt(workspace.rootOf(folder)) };
}

/** The rules that a project has for a path, as one object. */
export function rulesAt(path: string | URL): Rules {
  const { workspace, project, file } = projectAround(path);
  if (!project.denyList) throw new Error(`no ${DENY_LIST_NAME} governs ${printable(workspace.nameOf(file))}`);
  const isWhole = file === project.denyListFile || file === project.root;
  const sources = isWhole ? [project.denyList.content] : project.ruleSourcesFor(project.pathOf(file));
  const schemes = sources.flatMap(({ signedUrlSchemes = [] }) => signedUrlSchemes);
  const rules = gatherRules(sources.flatMap(listRules).filter(({ kind }) => kind !== 'sideFiles'));
  return structuredClone({ ...rules, ...(schemes.length > 0 && { signedUrlSchemes: schemes }) });
}

/** What the recordings at some paths show. Throws, naming each, for files that cannot be read. */
export function contractAt(paths: string | URL | readonly (string | URL)[]): Contract {
  const targets = [paths].flat().map((path) => (typeof path === 'string' ? path : fileURLToPath(path)));
  const { contract, problems } = readContract(new Workspace(diskHost(), process.cwd()), targets);
  if (problems.length > 0) throw new ProblemError(problems);
  return contract;
}

/** How `assertFixture` treats a value that does not match. */
export interface AssertOptions {
  /** Writes it to the fixture instead of throwing. The default is whether FIXTURE_GUARD_UPDATE is 1. Never in CI. */
  readonly update?: boolean;
}

const HOW_TO_UPDATE = 'To write the value to it, run again with FIXTURE_GUARD_UPDATE=1.';

/** The error that says how a value differs from a fixture under its project's rules, unless it does not or is written. */
export function fixtureMismatch(
  path: string | URL,
  value: unknown,
  options: AssertOptions,
): AssertionError | undefined {
  const { workspace, project, file } = projectAround(path);
  const fixture = project.fixtureAt(project.pathOf(file));
  const name = workspace.nameOf(file);
  const { CI: ci = '', FIXTURE_GUARD_UPDATE: asked = '', TF_BUILD, JENKINS_URL, TEAMCITY_VERSION } = process.env;
  const isWanted = options.update ?? ['1', 'true'].includes(asked);
  const isCi = !['', '0', 'false'].includes(ci) || (TF_BUILD ?? JENKINS_URL ?? TEAMCITY_VERSION) !== undefined;
  const isLines = fixture.format.name === 'json-lines';
  if (isLines && !Array.isArray(value)) throw new TypeError('a JSON Lines fixture is compared with an array');
  const text = isLines ? Array.from(value as unknown[], toJsonText).join('\n') : toJsonText(value);
  const fresh = new View(readDocument(text, { lines: isLines }), fixture.rules, { sideFiles: fixture.sideFiles });
  const mayWrite = isWanted && !isCi;

  const explainer = new Explainer();
  const old = !mayWrite || workspace.host.stat(file) ? sideOf(fixture)() : undefined;
  if (old && explainer.add(name, old, fresh).equal) return undefined;
  if (mayWrite) {
    const secrets = secretsSince(name, old, fresh).filter(({ isNew }) => isNew);
    if (secrets.length > 0) return refusalOf(name, secrets);
    withFile(file, () => workspace.host.write([[file, `${checkedPrettyText(text, fixture.format).trimEnd()}\n`]]));
    return undefined;
  }
  // The value has no lines of its own to point to.
  const explanation = explainer.finish();
  const groups = explanation.groups.map((group) => ({
    ...group,
    changes: group.changes.map((change) => ({ ...change, line: undefined })),
  }));
  const next = isCi ? 'A fixture is never updated in CI.' : HOW_TO_UPDATE;
  const report = { explanation: { ...explanation, groups }, problems: [], next };
  const page = textReport(report, { colour: false, verbose: false });
  return new AssertionError({ message: `The value does not match ${printable(name)}:\n\n${page}` });
}

function refusalOf(name: string, secrets: readonly FileSecret[]): AssertionError {
  const lines = secrets.map(({ selector, reason }) => `  ${printable(`${selector}: ${reason}`)}\n`).join('');
  const advice = `Take it out of the value, or name it under "allowSecrets" in ${DENY_LIST_NAME}.`;
  return new AssertionError({
    message: `${printable(name)} was not written, since the value holds a secret:\n\n${lines}\n${advice}`,
  });
}
