const http = require('node:http');
const { buffer } = require('node:stream/consumers');
const { gunzipSync } = require('node:zlib');

async function answerTo(path) {
  const response = await new Promise((resolve, reject) => http.get(process.env.SHOP + path, resolve).on('error', reject));
  const bytes = await buffer(response);
  const body = JSON.parse(response.headers['content-encoding'] ? gunzipSync(bytes) : bytes);
  return { body, hasItsLength: Number(response.headers['content-length']) === bytes.length };
}

/** Each starts a recorder, and gives what stops it. */
const RECORDERS = {
  async nock() {
    const { back } = require('nock');
    back.fixtures = 'fixtures';
    back.setMode('record');
    return (await back('me.json')).nockDone;
  },
  async polly() {
    const { Polly } = require('@pollyjs/core');
    const adapters = [require('@pollyjs/adapter-node-http')];
    const polly = new Polly('me', { adapters, persister: require('@pollyjs/persister-fs'), logLevel: 'silent' });
    return () => polly.stop();
  },
};

RECORDERS[process.argv[2]]().then(async (stop) => {
  console.log(JSON.stringify([await answerTo('/plain'), await answerTo('/gzip')]));
  await stop();
});
