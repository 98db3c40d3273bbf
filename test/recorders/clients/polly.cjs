const { Polly } = require('@pollyjs/core');
const calls = require('./calls.cjs');

const polly = new Polly('order', {
  mode: 'record',
  adapters: [require('@pollyjs/adapter-node-http')],
  persister: require('@pollyjs/persister-fs'),
});
calls().then(() => polly.stop());
