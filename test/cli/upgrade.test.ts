import assert from 'node:assert/strict';
import { LOCK, Sandbox } from '../support/sandbox';
import { accepted, changed, noise } from '../vectors/project-1.json';

const statusesOf = (files, status: string) => Object.fromEntries(Object.keys(files).map((path) => [path, status]));

describe('a project that lock version 1 wrote', () => {
  for (const history of ['with', 'without']) {
    const project = () => {
      const sandbox = new Sandbox(accepted);
      if (history === 'with') sandbox.git('init');
      return history === 'with' ? sandbox.commit() : sandbox;
    };

    it(`keeps its verdicts ${history} history, and check writes nothing`, () => {
      const sandbox = project();
      assert.deepEqual(sandbox.statuses(0), statusesOf(noise, 'unchanged'));
      assert.deepEqual(sandbox.write(noise).statuses(0), statusesOf(noise, 'noise'));
      assert.deepEqual(sandbox.write(changed).statuses(1), statusesOf(noise, 'changed'));
      assert.equal(sandbox.read(LOCK), accepted[LOCK]);
    });

    it(`is migrated by the next write ${history} history, whatever its fixtures hold then`, () => {
      for (const meanwhile of [{}, noise, changed]) {
        const sandbox = project().write({ ...meanwhile, 'fixtures/new.json': '1' });
        sandbox.expect(0, 'accept', 'fixtures/new.json');
        assert.equal(JSON.parse(sandbox.read(LOCK)).version, 2);
        if (history === 'with' || meanwhile !== changed) assert.doesNotMatch(sandbox.read(LOCK), /"version": 1/);
        const more = { 'fixtures/new.json': 'unchanged' };
        // Version 2 follows an id that is a word into later recordings, so that one is left as it was migrated.
        const { 'fixtures/word-id.json': _, ...others } = noise;
        sandbox.write(others).expect(0, 'check', ...Object.keys(others));
        assert.deepEqual(sandbox.write(changed).statuses(1), { ...statusesOf(noise, 'changed'), ...more });
      }
    });
  }

  it('fails a CloudFront policy that version 1 hid, where git has the accepted one', () => {
    const path = 'fixtures/cloudfront.json';
    const sandbox = new Sandbox(accepted);
    sandbox.git('init');
    const wider = Buffer.from('{"Statement":[{"Resource":"*"}]}').toString('base64').replaceAll('=', '_');
    sandbox
      .commit()
      .write({ [path]: { ...accepted[path], url: accepted[path].url.replace(/(?<=Policy=)[^&]+/, wider) } });
    assert.equal(sandbox.statuses(1)[path], 'changed');
  });
});
