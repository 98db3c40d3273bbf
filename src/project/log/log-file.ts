import { basename } from 'node:path';
import { formatNamedBy } from '../../core/formats/file-format';
import { isFixtureFile } from '../compare/two-paths';
import { OWN_FILES } from '../file-paths';
import { ProblemError, problemWith, unlessUnreadable, withFile } from '../problem';
import type { Workspace } from '../workspace';

const LOGGED_RUN = /"version":1,"command":/;

/** Throws a `ProblemError` for a file that a log must not be appended to: a fixture, one of ours, or other data. */
export function requireLogFile(workspace: Workspace, file: string): void {
  const { host, config } = workspace;
  const real = host.realPath(file);
  const isOurs = (name: string): boolean => name === config || OWN_FILES.includes(basename(name).toLowerCase());
  const isFixture = (name: string): boolean =>
    unlessUnreadable(() => isFixtureFile(workspace.projectOf(name), name)) === true;
  const holdsOtherData = (): boolean => {
    const [head = Buffer.alloc(0)] = host.stat(real)?.size ? host.chunks(real) : [];
    return (
      (formatNamedBy(real) !== undefined || head.includes(0)) &&
      head.toString().trim() !== '' &&
      !LOGGED_RUN.test(head.toString())
    );
  };
  const reason = [file, real].some(isOurs)
    ? "it is one of Fixture Guard's own files"
    : [file, real].some(isFixture)
      ? 'it is a fixture, or would be one'
      : withFile(file, holdsOtherData) && 'it holds other data';
  if (reason) throw new ProblemError([problemWith(file, `--log will not write here: ${reason}`)]);
}
