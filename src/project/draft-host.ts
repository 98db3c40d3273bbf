import { toBytes } from '../core/json/read';
import type { Host } from './host';

/** A host with some files' text laid over it. Writing only changes that text. */
export function withDrafts(disk: Host, drafts: Map<string, string | Uint8Array>): Host {
  const draftOf = (file: string): Buffer | undefined => {
    const draft = drafts.get(file);
    return draft === undefined ? undefined : toBytes(draft);
  };
  return {
    ...disk,
    stat: (path) => (drafts.has(path) ? { isFolder: false, size: drafts.get(path)?.length ?? 0 } : disk.stat(path)),
    read: (file) => draftOf(file) ?? disk.read(file),
    readOnce: (file) => draftOf(file) ?? disk.readOnce(file),
    chunks(file) {
      const draft = draftOf(file);
      return draft ? [draft] : disk.chunks(file);
    },
    write(files) {
      for (const [file, content] of files) {
        if (content === undefined) drafts.delete(file);
        else drafts.set(file, content);
      }
    },
    exclusively: (_, task) => task(),
  };
}
