import assert from 'node:assert/strict';
import { runWithRoom, withDatabase } from '../../src/rows/database';
import { Sandbox } from '../support/sandbox';

describe('the embedded database', () => {
  const inDatabase = (work) => withDatabase(new Sandbox().folder, work);
  const settings = async (connection, ...names) =>
    (await connection.runAndReadAll(`SELECT ${names.map((name) => `current_setting('${name}')`)}`)).getRows()[0];

  it('neither fetches nor loads an extension unasked', () =>
    inDatabase(async (connection) => {
      assert.deepEqual(await settings(connection, 'autoinstall_known_extensions', 'autoload_known_extensions'), [
        false,
        false,
      ]);
    }));

  it('finishes a scan of rows that are too wide for its memory limit, and then keeps to the limit again', () =>
    inDatabase(async (connection) => {
      const usual = await settings(connection, 'memory_limit', 'threads');
      const scan = 'SELECT max(to_json(repeat(range::VARCHAR, 5000))::VARCHAR) FROM range(2048)';
      await connection.run("SET memory_limit = '8MB'");
      await assert.rejects(connection.run(scan), /Out of Memory/);
      await runWithRoom(connection, scan, []);
      assert.deepEqual(await settings(connection, 'memory_limit', 'threads'), usual);
    }));
});
