import { binaryIn } from '../json/binary';
import { sha256 } from './sha256';

const PACKED = /^(?=.{0,255}\d)[\w+/=\r\n-]{256}/;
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
export function describeBinary(chunks: readonly string[]): string | undefined {
  const joined = chunks.join('');
  const isPacked = (PACKED.test(joined) || PACKED_MAGIC.test(joined)) && /^[\w+/=\r\n-]+$/.test(joined);
  const packing = /^[\da-f]+$/i.test(joined) ? 'hex' : 'base64';
  const bytes = isPacked ? Buffer.concat(chunks.map((chunk) => Buffer.from(chunk, packing))) : binaryIn(joined);
  if (!bytes) return undefined;
  const head = bytes.toString('hex', 0, 4);
  const type = TYPES.find(([magic]) => head.startsWith(magic))?.[1] ?? 'binary data';
  return `<${type}, ${bytes.length} bytes, ${sha256(bytes).slice(0, 8)}>`;
}
