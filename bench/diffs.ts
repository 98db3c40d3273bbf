import assert from 'node:assert/strict';
import { create } from 'jsondiffpatch';
import microdiff from 'microdiff';
import { MB, records } from './data';
import { ms, race, times } from './timing';
import { explain } from './work';

export function benchDiff(): void {
  const items = records('API-shaped', 2 * MB);
  const before = Buffer.from(JSON.stringify({ items }));
  for (let edit = 0; edit < 10; edit++)
    items[Math.floor(((edit + 0.5) * items.length) / 10)][edit % 2 ? 'title' : 'comments'] += 1;
  const after = Buffer.from(JSON.stringify({ items }));
  assert.equal(
    explain(before, after).groups.reduce((sum, { count }) => sum + count, 0),
    10,
  );

  const parsed = (diff) => () => diff(JSON.parse(before.toString()), JSON.parse(after.toString()));
  const patcher = create({ objectHash: (item: any) => String(item.id) });
  const { ours, micro, patch } = race(
    { ours: () => explain(before, after), micro: parsed(microdiff), patch: parsed((a, b) => patcher.diff(a, b)) },
    15,
    5,
  );
  console.log(
    `Diff, 2 MB with 10 edits: ${ms(ours)}, ${times(micro / ours)} microdiff, ${times(patch / ours)} jsondiffpatch`,
  );
}
