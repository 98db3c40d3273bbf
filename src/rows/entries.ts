/** How many 64-bit words stand for a row: two of its key, two of its fingerprint, and its offset in its file. */
export const ENTRY_WORDS = 5;

/** How many bytes an entry keeps of a key, and of a fingerprint. */
export const DIGEST_BYTES = 16;

const ENTRY_BYTES = 8 * ENTRY_WORDS;

/** Packs rows' entries into one buffer, which passes between threads without a copy. */
export class EntryList {
  count = 0;
  private bytes = new Uint8Array(4096 * ENTRY_BYTES);
  private view = new DataView(this.bytes.buffer);

  /** `key` and `fingerprint` hold one byte a character; a short key is padded with zeros. */
  add(key: string, fingerprint: string, offset: number): void {
    const at = ENTRY_BYTES * this.count++;
    if (at === this.bytes.length) this.grow();
    const { bytes, view } = this;
    for (let index = Math.min(key.length, DIGEST_BYTES); index-- > 0;) bytes[at + index] = key.charCodeAt(index);
    for (let index = 0; index < DIGEST_BYTES; index++) bytes[at + DIGEST_BYTES + index] = fingerprint.charCodeAt(index);
    view.setUint32(at + 2 * DIGEST_BYTES, offset >>> 0, true);
    view.setUint32(at + 2 * DIGEST_BYTES + 4, Math.floor(offset / 2 ** 32), true);
  }

  words(): BigUint64Array<ArrayBuffer> {
    return new BigUint64Array(this.bytes.buffer, 0, ENTRY_WORDS * this.count);
  }

  private grow(): void {
    const larger = new Uint8Array(2 * this.bytes.length);
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}
