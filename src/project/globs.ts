import picomatch from 'picomatch';

const USUAL_FOLDER =
  /^_*(?:(?:test|json|http|vcr|api)[-_]?)?(?:fixtures?|cassettes?|cassette[-_]library|recordings?|session[-_]?records|tapes|nocks)_*$|^test[-_]?data$|^__(?:files|nock[-_]fixtures__)$|^wiremock$/i;
const JSON_EXTENSION = /\.(?:json|jsonc|jsonl|ndjson|har)$/i;

/** A test on paths from a project's folder. */
export type PathTest = (path: string) => boolean;

/** Whether a file's extension is one that we read unasked. */
export function hasJsonExtension(path: string): boolean {
  return JSON_EXTENSION.test(path);
}

/** Whether a file is a fixture where no globs say. */
export function isUsualFixture(path: string): boolean {
  return hasJsonExtension(path) && path.split('/').some((name) => USUAL_FOLDER.test(name));
}

/** The test for one glob. The letter case of a file's extension does not matter. */
export function globTest(glob: string): PathTest {
  const matches = picomatch(glob.replace(/^\.?\//, '') || '.', { dot: true, nonegate: true, windows: false });
  return (path) => matches(path) || matches(path.replace(/\.\w+$/, (extension) => extension.toLowerCase()));
}

/** The test for a list of globs, where `!` excludes. A list that only excludes starts from `otherwise`. */
export function globsTest(globs: readonly string[], otherwise: PathTest): PathTest {
  const included = globs.filter((glob) => !glob.startsWith('!')).map(globTest);
  const excluded = globs
    .filter((glob) => glob.startsWith('!'))
    .flatMap((glob) => [glob.slice(1), `${glob.slice(1).replace(/\/$/, '')}/**`].map(globTest));
  return (path) =>
    (included.length > 0 ? included.some((test) => test(path)) : otherwise(path)) &&
    !excluded.some((test) => test(path));
}

/** The glob for exactly this path, or for all below it if it ends in `/`. */
export function globFor(path: string): string {
  return path.replace(/[\\*?[\]{}()|"]|^!|[+@](?=\()/g, '\\$&') + (path.endsWith('/') ? '**' : '');
}
