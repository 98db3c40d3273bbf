import { streamDifferences } from '../../../src/core/diff/compare';
import { DEFAULT_LIMITS, pathOf } from '../../../src/core/diff/place';
import { Explainer } from '../../../src/core/explain/explainer';
import { readDocument } from '../../../src/core/json/read';
import { compileRules } from '../../../src/core/rules/rule-set';
import { View } from '../../../src/core/rules/view';
import { pathToSelector } from '../../../src/core/text/path-shapes';
import { planChanges } from '../../support/planning';

/** Compares two views, and gathers what is handed on. */
export function compareViews(before, after, given = {}) {
  const limits = { ...DEFAULT_LIMITS, ...given };
  const differences: any[] = [];
  const tolerated: any[] = [];
  const verdict = streamDifferences(before, after, limits, {
    difference(difference) {
      if (differences.length < limits.listed) differences.push(difference);
    },
    tolerated(place, tolerance) {
      if (tolerated.length < limits.listed) tolerated.push({ path: pathOf(place), tolerance });
    },
  });
  return { ...verdict, differences, tolerated };
}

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

/** The same, with the rules that are learned from it. */
export function learn(files: [any, any][], rules: any = {}) {
  return planChanges(files.map(([before, after], index) => [`${index}.json`, ...sides(before, after, rules)]));
}
