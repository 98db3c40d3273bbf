import { isContainer } from '../json/value';
import { idsIn, type Part } from '../rules/parts';
import type { View } from '../rules/view';
import type { ViewNode } from '../rules/view-node';
import { canonicalOrder, type Edge } from './canonical-order';
import { digestIgnoringIds, memberDigestIgnoringIds } from './view-writer';

/** A stretch of the document in which order is fixed: the top, an unordered item, or a member named by an id. */
interface Region {
  /** The ids it mentions, in order. */
  readonly ids: string[];
  /** The regions that float in it and mention ids, by the list or object that holds them. */
  readonly groups: Floating[][];
}

interface Floating extends Region {
  readonly digest: string;
}

/**
 * Numbers a view's ids from 1, by where they stand and never by their values. Where order is fixed, that is their
 * first appearance. Elsewhere it is their place in the graph of which region mentions which id.
 */
export function numberIds(view: View): ReadonlyMap<string, number> {
  const numbers = new Map<string, number>();
  if (view.ids.size === 0) return numbers;
  const top: Region = { ids: [], groups: [] };
  survey(view.root, top);
  const assign = (id: string): void => {
    if (!numbers.has(id)) numbers.set(id, numbers.size + 1);
  };
  top.ids.forEach(assign);
  if (numbers.size < view.ids.size) orderByGraph(top).forEach(assign);
  return numbers;
}

function survey(node: ViewNode, region: Region): void {
  if (node.untouched) return;
  if (!isContainer(node)) {
    mention(node.parts(), region);
    return;
  }
  const group: Floating[] = [];
  for (let index = 0, { size, unordered } = node; index < size; index++) {
    const child = node.child(index);
    const keyParts = node.type === 'object' ? node.keyParts(index) : undefined;
    if (!unordered && !keyParts) {
      survey(child, region);
      continue;
    }
    const inner: Region = { ids: [], groups: [] };
    mention(keyParts ?? [], inner);
    survey(child, inner);
    if (inner.ids.length + inner.groups.length === 0) continue;
    group.push({ ...inner, digest: keyParts ? memberDigestIgnoringIds(node, index) : digestIgnoringIds(child) });
  }
  if (group.length > 0) region.groups.push(group);
}

function mention(parts: readonly Part[], region: Region): void {
  for (const id of idsIn(parts)) region.ids.push(id);
}

function orderByGraph(top: Region): string[] {
  const labels: string[] = [];
  const edges: Edge[][] = [];
  const vertexById = new Map<string, number>();
  const addVertex = (label: string): number => {
    edges.push([]);
    return labels.push(label) - 1;
  };
  const connect = (from: number, to: number, role: number): void => {
    edges[from].push({ to, role: 2 * role });
    edges[to].push({ to: from, role: 2 * role + 1 });
  };
  const addRegion = ({ ids, groups }: Region, label: string): number => {
    const vertex = addVertex(label);
    ids.forEach((id, place) => {
      const idVertex = vertexById.get(id) ?? addVertex('id');
      vertexById.set(id, idVertex);
      connect(vertex, idVertex, 2 * place);
    });
    groups.forEach((group, place) => {
      for (const inner of group) connect(vertex, addRegion(inner, inner.digest), 2 * place + 1);
    });
    return vertex;
  };
  addRegion(top, 'top');
  const idByVertex = new Map([...vertexById].map(([id, vertex]) => [vertex, id]));
  return canonicalOrder(labels, edges).flatMap((vertex) => idByVertex.get(vertex) ?? []);
}
