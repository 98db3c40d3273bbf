import { dirname, join, relative, resolve, sep } from 'node:path';
import { projectRoot } from '../project-root.mjs';

// The core's folders from the bottom up. Each may import those in the rows above its own, so there is no cycle.
const CORE_ROWS = [
  ['core/json'],
  ['core/text'],
  ['core/formats', 'core/rules'],
  ['core/fingerprint', 'core/recorders'],
  ['core/recording'],
  ['core/diff', 'core/signals'],
  ['core/secrets'],
  ['core/scan'],
  ['core/contract'],
  ['core/explain'],
  ['core/propose'],
];
const CORE = CORE_ROWS.flat();
const SHARED = [...CORE, 'project', 'report', 'node'];

const EDITOR = ['vscode'];
const DUCKDB = ['@duckdb/node-api'];
const IO = ['fs', 'child_process', 'worker_threads'];
const NETWORK = ['http', 'https', 'http2', 'net', 'tls', 'dgram', 'dns'];
const IMPURE = [...EDITOR, ...DUCKDB, ...IO];

// For each folder of src/: the folders it may import, and the packages it may not.
const LAYERS = {
  ...Object.fromEntries(
    CORE_ROWS.flatMap((row, index) =>
      row.map((layer) => [layer, { uses: CORE_ROWS.slice(0, index).flat(), never: IMPURE }]),
    ),
  ),
  project: { uses: CORE, never: IMPURE },
  report: { uses: [...CORE, 'project'], never: IMPURE },
  node: { uses: [...CORE, 'project'], never: [...EDITOR, ...DUCKDB] },
  rows: { uses: SHARED, never: EDITOR },
  cli: { uses: [...SHARED, 'rows'], never: [...EDITOR, ...DUCKDB] },
  service: { uses: SHARED, never: [...EDITOR, ...DUCKDB] },
  extension: { uses: [...SHARED, 'service'], never: DUCKDB },
  library: { uses: SHARED, never: [...EDITOR, ...DUCKDB] },
};

function layerOf(file) {
  const path = relative(join(projectRoot, 'src'), file).replaceAll(sep, '/');
  if (/^(?:index(?:\.[jt]s)?)?$/.test(path)) return 'library';
  return Object.keys(LAYERS).find((layer) => `${path}/`.startsWith(`${layer}/`));
}

function mayImport(file, specifier) {
  const layer = layerOf(file);
  const { uses, never } = LAYERS[layer];
  if (!specifier.startsWith('.')) {
    const path = `${specifier.replace(/^node:/, '')}/`;
    return ![...never, ...NETWORK].some((name) => path.startsWith(`${name}/`));
  }
  const target = resolve(dirname(file), specifier);
  return target === join(projectRoot, 'package.json') || [layer, ...uses].includes(layerOf(target));
}

/** An ESLint rule that holds every import in src/ to the table of layers. */
export const oneWayImports = {
  meta: {
    type: 'problem',
    schema: [],
    messages: {
      forbidden: 'The {{layer}} layer may not import "{{specifier}}". See scripts/lint/one-way-imports.mjs.',
      homeless: 'This file is in no layer. Move it, or add its folder to scripts/lint/one-way-imports.mjs.',
    },
  },
  create(context) {
    const layer = layerOf(context.filename);
    if (layer === undefined) return { Program: (node) => context.report({ node, messageId: 'homeless' }) };
    const check = ({ source }) => {
      if (typeof source?.value !== 'string' || mayImport(context.filename, source.value)) return;
      context.report({ node: source, messageId: 'forbidden', data: { layer, specifier: source.value } });
    };
    return {
      'ImportDeclaration, ImportExpression, TSImportType, ExportNamedDeclaration, ExportAllDeclaration': check,
    };
  },
};
