import { builtObject, builtString, somewhereIn } from '../../json/built-value';
import type { Value } from '../../json/value';
import { readQuery } from './form';

const URL_WITH_QUERY = /^((?:[A-Za-z][A-Za-z\d+.-]*:\/\/|\/)[!"$->@-z|~]*)\?([!"$-~]+)(?:#([!-~]*))?$/;

/** A URL that has a query as `{ address, query }`, with any `fragment`; `undefined` for any other text. */
export function readUrl(host: Value, text: string): Value | undefined {
  const found = URL_WITH_QUERY.exec(text);
  const query = found && readQuery(host, found[2], found[1].length + 1);
  if (!query) return undefined;
  const address = builtString(found[1], { host, start: 0, end: found[1].length });
  const fragment = found.at(3) === undefined ? [] : [['fragment', builtString(found[3], somewhereIn(host))] as const];
  return builtObject([['address', address], ['query', query], ...fragment], somewhereIn(host), 'url');
}
