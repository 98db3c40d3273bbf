import assert from 'node:assert/strict';
import * as editor from '../../support/editor';
import { cli, commitAll, writeFiles } from '../../support/files';
import { cassette } from '../../support/recordings';

const { root } = editor;
const PLANT = 'spec/cassettes/plant.yml';

describe('a YAML cassette', () => {
  it('goes from squiggle to quick fix to quiet', async () => {
    const { document } = await editor.show(PLANT);
    await editor.lensSays(PLANT, /^○ New/);
    const { range } = await editor.problem(PLANT, /x-request-id/);
    assert.match(document.getText(range), /^1f3c9a7e-[\da-f-]+$/);
    await editor.quickFix(PLANT, /x-request-id/, /^Mask .* everywhere/);
    await editor.confirmPreview(/x-request-id/);
    await editor.noProblem(PLANT, /x-request-id/);
    assert.match(await editor.hoverText(document, '1f3c9a7e'), /`mask x-request-id`/);
    await editor.quickFix(PLANT, /"date"/, /^Cover .* everywhere/);
    await editor.noProblem(PLANT);
    assert.equal(cli(root, 'check', '--strict').status, 0);
  });

  it('is the only YAML that is a fixture', async () => {
    await editor.show('spec/fixtures/users.yml');
    assert.deepEqual(await editor.lenses('spec/fixtures/users.yml'), []);
  });

  it('is never rewritten by Canonicalize JSON', async () => {
    const { document } = await editor.show(PLANT);
    await editor.run('canonicalize');
    assert.equal(document.getText(), cassette(1));
  });

  it('passes when it is recorded again, and explains a new price', async () => {
    commitAll(root);
    writeFiles(root, { [PLANT]: cassette(2) });
    await editor.lensSays(PLANT, /only noise moved/);
    writeFiles(root, { [PLANT]: cassette(3, 14) });
    await editor.click((await editor.lensSays(PLANT, /^● Changed/))[1]);
    const [before, after] = await editor.activeDiff();
    assert.deepEqual(
      [before, after].map((side) => /"price": \d+/.exec(side.getText())?.[0]),
      ['"price": 12', '"price": 14'],
    );
  });
});
