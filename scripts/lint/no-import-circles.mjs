import { readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import ts from 'typescript';

// Each file is parsed once. An editor keeps ESLint running, so an entry holds only while its file stays as it was.
const parsed = new Map();

/** The string literal that names a module, if the node is any kind of import. */
function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) return node.arguments[0];
  return undefined;
}

/** The source files that a text imports, each with the offset of its specifier. */
function importsIn(file, text) {
  const imports = [];
  const visit = (node) => {
    const specifier = specifierOf(node);
    if (specifier?.text?.startsWith('.')) {
      const base = resolve(dirname(file), specifier.text).replace(/\.[jt]s$/, '');
      const target = [`${base}.ts`, resolve(base, 'index.ts')].find((path) => versionOf(path) !== undefined);
      if (target) imports.push({ target, offset: specifier.end - 1 });
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest));
  return imports;
}

function versionOf(file) {
  try {
    const { mtimeMs, size } = statSync(file);
    return `${mtimeMs} ${size}`;
  } catch {
    return undefined;
  }
}

function importsOnDisk(file) {
  const version = versionOf(file);
  if (version === undefined) return [];
  if (parsed.get(file)?.version !== version)
    parsed.set(file, { version, imports: importsIn(file, readFileSync(file, 'utf8')) });
  return parsed.get(file).imports;
}

/** The shortest way from a file's imports back to it, and the offset of the import that starts it. */
function shortestCircle(file, text) {
  const ways = new Map(importsIn(file, text).map(({ target, offset }) => [target, { offset, files: [file, target] }]));
  // A map's loop also visits what is added meanwhile, so this searches breadth first.
  for (const [reached, way] of ways) {
    if (reached === file) return way;
    for (const { target } of importsOnDisk(reached))
      if (!ways.has(target)) ways.set(target, { offset: way.offset, files: [...way.files, target] });
  }
  return undefined;
}

/** An ESLint rule that refuses files which import each other in a circle, even if only for types. */
export const noImportCircles = {
  meta: { type: 'problem', schema: [], messages: { circle: 'These files import each other in a circle: {{files}}' } },
  create: (context) => ({
    Program() {
      const { filename, sourceCode, cwd } = context;
      const circle = shortestCircle(filename, sourceCode.text);
      if (!circle) return;
      const files = circle.files.map((file) => relative(cwd, file).replaceAll(sep, '/')).join(' → ');
      context.report({ loc: sourceCode.getLocFromIndex(circle.offset), messageId: 'circle', data: { files } });
    },
  }),
};
