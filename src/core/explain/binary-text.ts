import { binaryIn, childrenOf, scalarText } from '../json/value';
import type { ViewNode } from '../rules/view-node';
import { sha256 } from '../text/sha256';

/** A string or a list of chunks by its type and size, if it holds bytes that are no text. */
export function binaryTextOf(node: ViewNode): string | undefined {
  if (node.type === 'string') return describeBinary([node.text()]);
  if (node.type !== 'array' || node.size === 0) return undefined;
  if (node.child(0).type !== 'string' || !FIRST_CHUNK.test(node.child(0).text())) return undefined;
  const chunks = childrenOf(node).map(scalarText);
  return chunks.length === 1 || chunks.some(({ length }) => length > LONGEST_HASH) ? describeBinary(chunks) : undefined;
}

/** Fewer than 16 hex digits may be a word or a short id. */
const FIRST_CHUNK = /^[\da-f]{16,}$/;
/** SHA-512 in hex. A list with nothing longer may be one of hashes. */
const LONGEST_HASH = 128;
/** With no mark of its type, packed content must have 256 characters, twice the longest hash. */
const PACKED = /^(?=.{0,255}\d)[\w+/=\r\n-]{256}/;
/** Other text may start like a known type, so 16 more characters must follow. */
const PACKED_MAGIC = /^(?:iVBORw0KGgo|89504e47|\/9j\/|ffd8ff|JVBERi0|25504446|R0lGOD|UEsDB|504b0304)[\w+/=\r\n-]{16,}$/;
const TYPES = [
  ['89504e47', 'PNG image'],
  ['ffd8ff', 'JPEG image'],
  ['47494638', 'GIF image'],
  ['25504446', 'PDF'],
  ['504b0304', 'zip archive'],
  ['1f8b', 'gzip data'],
  ['28b52ffd', 'zstd data'],
] as const;

/** Content that is no text, by its type, size and hash: `<PNG image, 1204 bytes, 3f9a12c4>`. Other strings give nothing. */
function describeBinary(chunks: readonly string[]): string | undefined {
  const joined = chunks.join('');
  const isPacked = (PACKED.test(joined) || PACKED_MAGIC.test(joined)) && /^[\w+/=\r\n-]+$/.test(joined);
  const packing = /^[\da-f]+$/i.test(joined) ? 'hex' : 'base64';
  const bytes = isPacked ? Buffer.concat(chunks.map((chunk) => Buffer.from(chunk, packing))) : binaryIn(joined);
  if (!bytes) return undefined;
  const head = bytes.toString('hex', 0, 4);
  const type = TYPES.find(([magic]) => head.startsWith(magic))?.[1] ?? 'binary data';
  return `<${type}, ${bytes.length} bytes, ${sha256(bytes).slice(0, 8)}>`;
}
