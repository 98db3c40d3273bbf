import { fingerprintJson } from '../src';
import { readDocument } from '../src/core/json/read';
import { compileRules } from '../src/core/rules/rule-set';
import { View } from '../src/core/rules/view';
import { scanView } from '../src/core/scan/scan';
import { SHAPES } from './data';
import { race, times } from './timing';
import { explain } from './work';

const list = (length: number, item: (index: number) => unknown) => Array.from({ length }, (_, index) => item(index));
const scattered = (index: number) => (Math.imul(index, 0x9e3779b1) >>> 0).toString(36);

/** Each gives a document at a scale; `edition` 1 differs from 0 all through. */
const INPUTS = {
  // More keys than the scan remembers names, so that repeating a round helps neither size.
  keys: {
    make: (scale, edition) =>
      Object.fromEntries(list(25_000 * scale, (n) => [scattered(n), n % 100 ? n : edition]) as []),
  },
  items: { make: (scale, edition) => list(1000 * scale, (n) => SHAPES['API-shaped'](n % 100 ? n : n + edition * 1e6)) },
  'string length': {
    make: (scale, edition) => ({
      text: list(100_000 * scale, (n) => (n % 10_000 ? scattered(n % 500) : edition)).join(' '),
    }),
  },
  ids: {
    make: (scale, edition) =>
      list(1000 * scale, (n) => ({
        id: `id-${edition}-${1e6 + n}`,
        self: `/things/id-${edition}-${1e6 + n}`,
        n: n % 100 ? n : edition,
      })),
    rules: { ids: ['id'] },
  },
};

export function benchScaling(): void {
  for (const [name, input] of Object.entries(INPUTS)) {
    const rules = 'rules' in input ? input.rules : {};
    const ruleSet = compileRules(rules);
    const sizes = [1, 10, 100].map((scale) =>
      [0, 1].map((edition) => Buffer.from(JSON.stringify(input.make(scale, edition)))),
    );
    const work = {
      fingerprint: ([bytes]) => fingerprintJson(bytes, rules),
      scan: ([bytes]) => scanView(new View(readDocument(bytes), ruleSet)),
      diff: ([before, after]) => explain(before, after, ruleSet),
    };
    const stepsOf = (task: (pair) => unknown) => {
      const timings = sizes.map(
        (pair, size) => race({ task: () => task(pair) }, size < 2 ? 7 : 3, size < 2 ? 3 : 1).task,
      );
      return `${times(timings[1] / timings[0])} and ${times(timings[2] / timings[1])}`;
    };
    const figures = Object.entries({ ...work, 'JSON.parse alone': ([bytes]) => JSON.parse(bytes.toString()) });
    console.log(`Ten times the ${name}, and ten times that:`);
    for (const [title, task] of figures) console.log(`    ${title}: ${stepsOf(task)} the time`);
  }
}
