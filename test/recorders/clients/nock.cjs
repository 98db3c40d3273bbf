const { back } = require('nock');
const calls = require('./calls.cjs');

back.fixtures = 'test/fixtures';
back.setMode('update');
back('order.json').then(({ nockDone }) => calls().then(nockDone));
