import { isUtf8 } from 'node:buffer';
import { builtObject, builtString, somewhereIn, type Value } from '../../json/value';
import { sha256 } from '../../text/sha256';
import { readJsonPart } from './embedded-json';

const JWT = /^(?:([A-Za-z]{2,12}) )?(ey[\w-]+)\.(ey[\w-]+|e30)\.([\w-]*)$/;

/**
 * A JSON Web Token as `{ header, claims, signature }`, with any `scheme` before it. The signature is given by its
 * hash, so that it still counts and can never be printed.
 */
export function readJwt(host: Value, text: string, depth: number): Value | undefined {
  const found = JWT.exec(text);
  if (!found) return undefined;
  const origin = somewhereIn(host);
  const [header, claims] = [found[2], found[3]].map((part) => {
    const bytes = Buffer.from(part, 'base64url');
    const isExact = isUtf8(bytes) && bytes.toString('base64url') === part;
    return isExact ? readJsonPart(bytes.toString(), origin, depth + 1) : undefined;
  });
  if (!header || !claims) return undefined;
  const signature = builtString(found[4] && `sha256:${sha256(found[4])}`, origin);
  const scheme = found.at(1) === undefined ? [] : [['scheme', builtString(found[1], origin)] as const];
  return builtObject([['header', header], ['claims', claims], ['signature', signature], ...scheme], origin, 'jwt');
}
