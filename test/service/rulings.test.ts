import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { tasks } from '../../src/service/tasks/tasks';
import { cassette, exchange, shop } from '../editor/support/recordings';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { accepted, jobIn, statusesIn, take, rowsOfReview } from './open';

const [A, B, YAML] = ['fixtures/a.json', 'fixtures/b.json', 'fixtures/a.yaml'];

/** The selectors of the fields with the cursor just inside some text. */
function selectorsAt(sandbox, path, text) {
  const lines = sandbox.read(path).split('\n');
  const line = lines.findIndex((each) => each.includes(text));
  const position = { line: line + 1, column: lines[line].indexOf(text) + 2 };
  return tasks.fieldsAt(jobIn(sandbox), { file: sandbox.path(path), position }).map(({ selector }) => selector);
}

function ruleAt(sandbox, path, text, isNoise, isForFile = false): any {
  const selectors = selectorsAt(sandbox, path, text);
  return tasks.planRuling(jobIn(sandbox), { isNoise, selectors, file: sandbox.path(path), isForFile });
}

function rowsIn(sandbox) {
  return rowsOfReview(sandbox, { files: [A, B].map((path) => sandbox.path(path)) });
}

describe('the field at the cursor', () => {
  const sandbox = new Sandbox({
    [A]: exchange(1, { note: null }),
    [B]: { méta: { é: 1 }, list: [7] },
    [YAML]: cassette(1),
  });
  const response = '$.http_interactions[*].response';
  for (const [path, text, selector] of [
    [A, '200', '$[*].status'],
    [A, '"status"', '$[*].status'],
    [A, 'X-Request-Id', "$[*].rawHeaders['x-request-id']"],
    [A, '1f3c9a7e', "$[*].rawHeaders['x-request-id']"],
    [A, 'Fern', '$[*].body.name'],
    [A, 'price', '$[*].body.price'],
    [A, 'null', '$[*].body.note'],
    [B, 'méta', "$['méta']"],
    [B, ': 1', "$['méta']['é']"],
    [B, '7', '$.list[*]'],
    [YAML, 'code', `${response}.status.code`],
    [YAML, 'X-Request-Id', `${response}.headers['x-request-id']`],
    [YAML, '1f3c9a7e', `${response}.headers['x-request-id']`],
    [YAML, 'Fern', `${response}.body.string.name`],
    [YAML, 'price', `${response}.body.string.price`],
  ]) {
    it(`on ${text} in ${path} is ${selector}`, () => assert.deepEqual(selectorsAt(sandbox, path, text), [selector]));
  }

  it('is none on a line that only closes something', () => assert.deepEqual(selectorsAt(sandbox, B, '},'), []));

  it('may be any field of a packed body', () => {
    const body = gzipSync('{"name":"Fern","price":12}').toString('base64');
    assert.deepEqual(selectorsAt(new Sandbox({ [A]: { body } }), A, body), ['$.body.name', '$.body.price']);
  });
});

describe('"This is noise"', () => {
  it('clears a change inside a YAML body, and asks first', () => {
    const sandbox = accepted({ [YAML]: cassette(1) }).write({ [YAML]: cassette(1, 13) });
    const planned = ruleAt(sandbox, YAML, 'price', true);
    assert.equal(planned.asks, true);
    assert.match(planned.lines.join('\n'), /Adds .*price[^]*Clears 1 change/);
    take(sandbox, planned);
    assert.deepEqual(statusesIn(sandbox), { [YAML]: 'noise' });
    assert.deepEqual(statusesIn(sandbox.write({ [YAML]: cassette(1).replace('Fern', 'Moss') })), { [YAML]: 'changed' });
  });

  it('may hold for one fixture', () => {
    const sandbox = accepted({ [A]: { n: 1 }, [B]: { n: 1 } }).write({ [A]: { n: 2 }, [B]: { n: 2 } });
    take(sandbox, ruleAt(sandbox, A, '"n"', true, true));
    assert.deepEqual(statusesIn(sandbox), { [A]: 'noise', [B]: 'changed' });
  });

  it('says so where the rules cover the field already', () =>
    assert.match(ruleAt(accepted({ [DENY_LIST]: { mask: ['n'] }, [A]: { n: 1 } }), A, '"n"', true).whyNot, /already/));

  it('joins the unsaved edits of a deny-list, and says that the lock stays', () => {
    const sandbox = accepted({ [A]: { n: 1 } });
    const job = () => jobIn(sandbox, { [DENY_LIST]: '{} // typed' });
    const planned: any = tasks.planRuling(job(), { isNoise: true, selectors: ['$.n'], file: sandbox.path(A) });
    assert.doesNotMatch(planned.lines.join(), /Rewrites/);
    assert.match(tasks.applyToDraft(job(), planned), /\$\.n[^]*typed/);
  });

  for (const kind of ['group', 'change']) {
    it(`clears a ${kind} of the Fixtures view that is not folded`, () => {
      const sandbox = accepted({ [A]: exchange(1) }).write({ [A]: exchange(1, { price: 13 }) });
      const { about } = rowsIn(sandbox).find((row) => row.about && !row.isGroup === (kind === 'change'));
      take(sandbox, tasks.planRuling(jobIn(sandbox), { isNoise: true, selectors: [about.selector], file: about.file }));
      assert.deepEqual(statusesIn(sandbox), { [A]: 'noise' });
    });
  }

  it('is not offered for a fixture that came', () => {
    const sandbox = accepted({ [A]: 1 }).write({ [B]: { n: 1 } });
    assert.deepEqual(
      rowsIn(sandbox).filter(({ about }) => about),
      [],
    );
  });
});

describe('"This is data"', () => {
  it('narrows the rule that hid the field, and says so before and after', () => {
    const sandbox = accepted({ [DENY_LIST]: { mask: ['n'] }, [A]: { n: 11, meta: { n: 22 } } });
    const planned = ruleAt(sandbox, A, '11', false);
    assert.match(planned.lines.join('\n'), /Narrows mask[^]*Rewrites the lock's entries for 1 fixture/);
    assert.match(take(sandbox, planned), /added 1 rule, narrowed 1 rule\. Rewrote/);
    assert.deepEqual(statusesIn(sandbox.write({ [A]: { n: 11, meta: { n: 23 } } })), { [A]: 'noise' });
    assert.deepEqual(statusesIn(sandbox.write({ [A]: { n: 12, meta: { n: 22 } } })), { [A]: 'changed' });
  });
});

describe("the view's +", () => {
  const record = (day) => ({
    id: 48213970 + day,
    created_at: `2030-01-0${day}T10:11:12Z`,
    updated_at: `2030-01-0${day}T10:11:13Z`,
  });
  for (const [name, recorded] of Object.entries({ headers: (day) => shop(day, 'fern'), 'one record': record })) {
    it(`clears its group, in ${name}`, () => {
      const changed = () => accepted({ [A]: recorded(1) }).write({ [A]: recorded(2) });
      const labels = rowsIn(changed()).flatMap(({ offer, label }) => (offer ? label : []));
      assert.notDeepEqual(labels, []);
      for (const label of labels) {
        const sandbox = changed();
        const { offer } = rowsIn(sandbox).find((row) => row.label === label);
        take(sandbox, tasks.planRules(jobIn(sandbox), { ...offer, seen: 1 }));
        assert.ok(!rowsIn(sandbox).some((row) => row.label === label), label);
      }
    });
  }
});
