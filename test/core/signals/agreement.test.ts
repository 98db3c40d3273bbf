import assert from 'node:assert/strict';
import { scanView } from '../../../src/core/scan/scan';
import { planChanges, rulesIn } from '../../support/planning';
import { explain, sides } from '../diff/sides';
import { recorded } from './examples';

const NOISE = ['created_at', 'date', 'id', 'took', 'url', 'x-request-id'];
const DATA = ['born_at', 'duration_ms', 'total'];

describe('warnings, the fold and learning', function () {
  this.timeout(300_000);
  for (const rows of [0, 2000, 150_000]) {
    it(`agree on what is noise beside ${rows} rows that hold still`, () => {
      const filler = Array.from({ length: rows }, (_, at) => ({
        sku: `part ${at}`,
        stock: at % 97,
        shelf: 'north wall',
      }));
      const example = ({ take, uuid, number, time }) => ({
        headers: { 'X-Request-Id': uuid },
        body: {
          order: { id: number, created_at: time(-1), url: `/orders/${number}`, total: 10 + take },
          owner: { born_at: `199${take}-03-04T08:12:45Z` },
          song: { title: 'Tide', duration_ms: 215_000 + take },
          took: 12 + take,
          filler,
        },
      });
      const [first, second, third] = [0, 1, 2].map((take) => recorded(example, take));
      const [before, after] = sides(first, second, {}, { foldBelow: rows > 2000 ? 1000 : 0 });
      const labelsOf = (groups) => groups.map(({ label }) => label).sort();
      const { explanation, proposals } = planChanges([['0.json', before, after]]);
      assert.deepEqual(
        scanView(before)
          .map(({ places }) => places[0].path.at(-1))
          .sort(),
        NOISE,
      );
      assert.deepEqual(labelsOf(explanation.groups.filter(({ impact }) => impact === 'noise')), NOISE);
      assert.deepEqual(labelsOf(explain([[second, third]], rulesIn(proposals, '0.json')).groups), DATA);
    });
  }
});
