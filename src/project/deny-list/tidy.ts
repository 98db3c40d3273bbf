import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import type { Path } from '../../core/json/value';
import { COVER_REASON } from '../../core/propose/covering';
import { isOwnReason } from '../../core/propose/plan';
import { KINDS, ruleKey } from '../../core/rules/kinds';
import { type DenyList, keyedRules, listRules, type Override, RULE_KINDS, type Rules } from '../../core/rules/rule';
import { replaces } from '../../core/rules/selector';
import { parseDenyListTree, type PlacedRule } from './file';

const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
const STRING_OR_COMMENT = new RegExp(`"(?:[^"\\\\]|\\\\.)*"|${COMMENT.source}`, 'g');

/**
 * A deny-list without the rules that a wider one replaces, and without the paths that `isGone` knows to be gone.
 * People's comments stay, and so do the lists that were empty in its `original` text.
 */
export function tidied(
  given: string,
  isGone: (glob: string) => boolean,
  original = given,
): { text: string; removed: number } {
  let text = given;
  const remove = (find: (content: DenyList) => Path[]): number => {
    const paths = find(contentOf(text));
    text = withoutPaths(text, paths);
    return paths.length;
  };
  const removed = remove((content) => gonePaths(content, isGone)) + remove(replacedRules);
  const emptyBefore = new Set(emptyLists(contentOf(original)).map((path) => path.at(-1)));
  const emptied = remove((content) => emptyLists(content).filter((path) => !emptyBefore.has(path.at(-1))));
  if (removed + emptied > 0) {
    remove(({ overrides = [] }) =>
      overrides.flatMap((override, index) => (Object.keys(override).length === 1 ? [['overrides', index]] : [])),
    );
    remove(({ overrides }) => (overrides?.length === 0 ? [['overrides']] : []));
  }
  return { text, removed };
}

/** A deny-list without some of its rules. The lists that this empties are left for `tidied`. */
export function withoutRules(text: string, rules: readonly PlacedRule[]): string {
  const keyOf = ({ rule, globs }: PlacedRule): string => JSON.stringify([ruleKey(rule), globs]);
  const going = new Set(rules.map(keyOf));
  const paths = partsOf(contentOf(text)).flatMap(([owner, own]) =>
    keyedRules(own).flatMap(({ rule, key }) =>
      going.has(keyOf({ rule, globs: own.files })) ? [[...owner, rule.kind, key]] : [],
    ),
  );
  return withoutPaths(text, paths);
}

function contentOf(text: string): DenyList {
  return getNodeValue(parseDenyListTree(text)) as DenyList;
}

function withoutPaths(text: string, paths: readonly Path[]): string {
  const tree = parseDenyListTree(text);
  const nodes = paths.flatMap((path) => findNodeAtLocation(tree, [...path]) ?? []);
  // From the end, so that offsets hold.
  return nodes
    .sort((a, b) => b.offset - a.offset)
    .reduce((rest, node) => without(rest, node.parent?.type === 'property' ? node.parent : node), text);
}

function gonePaths({ overrides = [] }: DenyList, isGone: (glob: string) => boolean): Path[] {
  return overrides.flatMap(({ files }, index): Path[] => {
    const isLeftOut = (glob: string): boolean => glob.startsWith('!');
    const left = files.filter((glob) => !isGone(glob.replace(/^!/, '')));
    // Without the files that it names, an override would be for all the others.
    if (!files.every(isLeftOut) && left.every(isLeftOut)) return [['overrides', index]];
    return files.flatMap((glob, at) =>
      left.includes(glob) || left.length === 0 ? [] : [['overrides', index, 'files', at]],
    );
  });
}

function replacedRules(content: DenyList): Path[] {
  const general = listRules(content);
  return partsOf(content).flatMap(([owner, rules]) => {
    const own = keyedRules(rules);
    return own.flatMap(({ rule, key }, place) => {
      // Of two rules that say the same, the first stays. The order of patterns matters, so theirs is kept.
      const isReplaced =
        own.some(
          ({ rule: other }, at) => at !== place && replaces(other, rule) && (at < place || !replaces(rule, other)),
        ) ||
        (owner.length > 0 && general.some((other) => replaces(other, rule)));
      return isReplaced && !KINDS[rule.kind].isKeyed ? [[...owner, rule.kind, key]] : [];
    });
  });
}

function emptyLists(content: DenyList): Path[] {
  return partsOf(content).flatMap(([owner, rules]) =>
    RULE_KINDS.flatMap((kind) => (rules[kind] && Object.keys(rules[kind]).length === 0 ? [[...owner, kind]] : [])),
  );
}

function partsOf(content: DenyList): (readonly [Path, Rules & Partial<Pick<Override, 'files'>>])[] {
  return [
    [[], content],
    ...(content.overrides ?? []).map((override, index) => [['overrides', index], override] as const),
  ];
}

/** Takes out one item or member with its comma. A comment that the deny-list has nowhere else is a person's, and stays. */
function without(text: string, { offset, length }: Node): string {
  const blanked = text.replace(STRING_OR_COMMENT, (found) =>
    found.startsWith('"') ? found : ' '.repeat(found.length),
  );
  const comma = /^\s*,/.exec(blanked.slice(offset + length))?.[0].length;
  const end = offset + length + (comma ?? 0);
  const lineEnd = end + (/^[ \t]*(?:\/\/.*)?/.exec(text.slice(end))?.[0].length ?? 0);
  const commaBefore = comma === undefined ? blanked.slice(0, offset).trimEnd().length - 1 : -1;
  const head =
    blanked[commaBefore] === ','
      ? text.slice(0, commaBefore) + text.slice(commaBefore + 1, offset)
      : text.slice(0, offset);
  const tail = text.slice(lineEnd);
  const isOurs = (comment: string): boolean => isOwnReason(comment) || comment === COVER_REASON;
  const isPersons = (found: string): boolean =>
    !found.startsWith('"') && !isOurs(found.slice(2).trim()) && !(head + tail).includes(found);
  const comments = (text.slice(offset, lineEnd).match(STRING_OR_COMMENT) ?? []).filter(isPersons);
  const newLine = /(?:\r\n?|\n)[ \t]*$/.exec(head)?.[0];
  if (comments.length === 0)
    return (newLine !== undefined && /^[\r\n]/.test(tail) ? head.slice(0, -newLine.length) : head) + tail;
  const between = newLine ?? '\n';
  return head + comments.join(between) + (/^[\r\n]/.test(tail) ? '' : between) + tail;
}
