import type { WorkspaceSetup } from '../../host/scenario';
import { writeFiles } from '../../support/files';

export default function prepare(folder: string): WorkspaceSetup {
  writeFiles(folder, {
    'messy.json': '\ufeff{\r\n\t"b": 1.0, // a float\r\n\t"a": [9007199254740993]\r\n}\r\n',
    'nested.json': '{\n  "z": {"y": 1, "x": 2},\n  "a": 0\n}\n',
    'events.ndjson': '{"b": 1, "a": 2}\n{"d": 1, "c": 2}\n',
    'twice.json': '{"b": 1, "a": 2, "b": 3}',
    'latin.json': Buffer.from('{"b": "caf\xe9", "a": 1}', 'latin1'),
    'fixtures/saved.json': '{"b": 1, "a": 2}\n',
    'other.json': '{"b": 1, "a": 2}\n',
  });
  return { settings: { 'editor.codeActionsOnSave': { 'source.fixtureGuard.canonicalize': 'explicit' } } };
}
