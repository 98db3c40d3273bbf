import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findChromium, launchBrowser } from '../editor/host/browser';
import { itWith } from '../support/programs';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { recordWithWireMock } from './clients/wiremock';
import { openShop } from './shop';

const client = (name: string) => join(__dirname, 'clients', name);
const PYTHON = '/usr/bin/python3';
const DEBIAN_GO = { GO111MODULE: 'off', GOPATH: '/usr/share/gocode', CGO_ENABLED: '0' };

function running(...[program, ...words]: string[]) {
  return (cwd: string, SHOP: string) =>
    promisify(execFile)(program, words, {
      cwd,
      env: { ...process.env, SHOP, NO_PROXY: '127.0.0.1', PYTHONDONTWRITEBYTECODE: '1', ...DEBIAN_GO },
    });
}

function testingInGo(cwd: string, shop: string) {
  copyFileSync(client('order_test.go'), join(cwd, 'order_test.go'));
  return running('go', 'test', '-count=1', '-vet=off')(cwd, shop);
}

async function browsing(cwd: string, shop: string) {
  const browser = await launchBrowser();
  try {
    const context = await browser.newContext();
    await context.routeFromHAR(join(cwd, 'tests/recordings/order.har'), { update: true });
    const page = await context.newPage();
    await page.goto(shop);
    await page.evaluate(`(async () => {
      await (await fetch('/items')).json();
      const made = await fetch('/orders', { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: '{"sku":"pen"}' });
      await (await fetch('/orders/' + (await made.json()).id)).json();
    })()`);
    await page.waitForLoadState('networkidle');
    await context.close();
  } finally {
    await browser.close();
  }
}

function chromium() {
  try {
    return findChromium();
  } catch {
    return 'chromium';
  }
}

/** By its heading in the manual. `folder` is cleared before each recording; Playwright's is left, as it is in use. */
const RECORDERS = {
  nock: {
    probe: [process.execPath, '-v'],
    record: running(process.execPath, client('nock.cjs')),
    folder: 'test',
    rounds: 20,
  },
  Polly: {
    probe: [process.execPath, '-v'],
    record: running(process.execPath, client('polly.cjs')),
    folder: 'recordings',
    rounds: 20,
  },
  'pytest and vcrpy': {
    probe: [PYTHON, '-c', 'import vcr, pytest, requests'],
    record: running(PYTHON, '-m', 'pytest', '-p', 'no:cacheprovider', client('pytest_order.py')),
    folder: 'tests',
    rounds: 8,
  },
  'RSpec and VCR': {
    probe: ['ruby', '-rvcr', '-rwebmock', '-rrspec', '-e', '1'],
    record: running('rspec', client('order_spec.rb')),
    folder: 'spec',
    rounds: 8,
  },
  'go test and go-vcr': {
    probe: ['sh', '-c', `go version && test -d ${DEBIAN_GO.GOPATH}/src/github.com/dnaeon/go-vcr`],
    record: testingInGo,
    folder: 'testdata',
    rounds: 5,
  },
  WireMock: { probe: ['java', '-version'], record: recordWithWireMock, folder: 'src', rounds: 4 },
  Playwright: { probe: [chromium(), '--version'], record: browsing, folder: 'none', rounds: 5 },
};

describe('real recorders', function () {
  this.timeout(600_000);
  const manual = readFileSync(join(__dirname, '../../docs/recipes.md'), 'utf8').replaceAll('\r\n', '\n');

  for (const [name, { probe, record, folder, rounds }] of Object.entries(RECORDERS)) {
    const take = async (sandbox: Sandbox, round: number, price = 12) => {
      const shop = await openShop(price, 30 * round);
      rmSync(sandbox.path(folder), { recursive: true, force: true });
      await record(sandbox.folder, shop.url).finally(shop.close);
      return sandbox;
    };
    const assertGuarded = async (sandbox: Sandbox, count: number) => {
      sandbox.git('init');
      sandbox.commit();
      for (let round = 1; round <= count; round++)
        assert.deepEqual([...new Set(Object.values((await take(sandbox, round)).statuses(0)))], ['noise']);
      assert.match((await take(sandbox, 1, 13)).expect(1, 'check').stdout, /price changed[^]*12 → 13/);
    };

    itWith(
      probe,
      `${name}: after init --yes alone, ${rounds} of ${rounds} new recordings pass, and a new price fails`,
      async () => {
        const sandbox = await take(new Sandbox(), 0);
        sandbox.expect(0, 'init', '--yes');
        if (process.env.SHOW_DENY_LIST) console.log(sandbox.read(DENY_LIST));
        await assertGuarded(sandbox, rounds);
      },
    );

    itWith(probe, `${name}: the manual's recipe does the same`, async () => {
      const sandbox = await take(
        new Sandbox({ [DENY_LIST]: manual.split(`## ${name}\n`)[1].split(/```(?:jsonc)?\n/)[1] }),
        0,
      );
      sandbox.expect(0, 'accept');
      await assertGuarded(sandbox, 2);
    });
  }
});
