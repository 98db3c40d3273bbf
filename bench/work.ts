import { Explainer } from '../src/core/explain/explainer';
import { readDocument } from '../src/core/json/read';
import { compileRules } from '../src/core/rules/rule-set';
import { View } from '../src/core/rules/view';

/** What `diff` does, from bytes to its grouped report. */
export function explain(before: Buffer, after: Buffer, rules = compileRules()) {
  const explainer = new Explainer();
  explainer.add('data.json', new View(readDocument(before), rules), new View(readDocument(after), rules));
  return explainer.finish();
}
