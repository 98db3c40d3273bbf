import { compareViews } from '../../../src/core/diff/compare';
import { Explainer } from '../../../src/core/diff/explainer';
import { pathToSelector } from '../../../src/core/json/paths';
import { readDocument } from '../../../src/core/json/read';
import { compileRules } from '../../../src/core/rules/rule-set';
import { View } from '../../../src/core/rules/view';

/** Two views under one set of rules. A string is JSON text; any other value is written as JSON. */
export function sides(before: any, after: any, rules: any = {}, options: any = {}): [View, View] {
  const ruleSet = compileRules(rules);
  const view = (value: any) =>
    new View(readDocument(typeof value === 'string' ? value : JSON.stringify(value), options), ruleSet);
  return [view(before), view(after)];
}

/** Each difference as `op $.path`. */
export function differences(before: any, after: any, rules: any = {}, limits: any = {}) {
  return compareViews(...sides(before, after, rules), limits).differences.map(
    ({ op, path }) => `${op} ${pathToSelector(path)}`,
  );
}

/** The explanation of some files, each given as its two versions. */
export function explain(files: [any, any][], rules: any = {}, limits: any = {}) {
  const explainer = new Explainer(limits);
  files.forEach(([before, after], index) => explainer.add(`${index}.json`, ...sides(before, after, rules)));
  return explainer.finish();
}
