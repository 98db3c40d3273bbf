import type { ViewNode } from '../rules/view-node';
import { type RunningHash, sha256, startSha256 } from '../text/sha256';
import { ByteSink } from './byte-sink';
import { ViewWriter } from './view-writer';

/** The SHA-256 of whatever `write` puts in the sink. */
export function sha256Of(write: (sink: ByteSink) => void, encoding: 'hex' | 'base64'): string {
  let running = undefined as RunningHash | undefined;
  const sink = new ByteSink((piece) => (running ??= startSha256()).update(piece));
  write(sink);
  return running ? running.update(sink.close()).digest(encoding) : sha256(sink.close(), encoding);
}

/** Text that is equal exactly for nodes of equal content, counting all ids as alike. */
export function digestIgnoringIds(node: ViewNode): string {
  return sha256Of((sink) => {
    new ViewWriter(sink, node.view, undefined).write(node);
  }, 'base64');
}

/** As `digestIgnoringIds`, for a member with its name. */
export function memberDigestIgnoringIds(object: ViewNode, index: number): string {
  return sha256Of((sink) => {
    new ViewWriter(sink, object.view, undefined).writeMember(object, index, object.keyParts(index));
  }, 'base64');
}
