import type { Edit } from './edit';
import { isAddress } from './replacements';

const SEGMENT = /[^/?&=#{}]+/g;
const MANY = 3;

/** Plain values that became others, such as a login, and the addresses that only repeat that. */
export class Renames {
  private readonly byOld = new Map<string, { readonly after: string; followers: number }>();

  /** Takes edits that are not noise themselves, so that each is still listed. */
  constructor(edits: readonly Edit[]) {
    for (const { before, after, isNumber, words } of edits) {
      if (!/[\s/]/.test(after) && (!isNumber || /\b(?:id|number)$/.test(words)))
        this.byOld.set(before, { after, followers: 0 });
    }
    for (const { before, after } of this.byOld.size > 0 ? edits : []) {
      for (const segment of isAddress(after) ? new Set(before.match(SEGMENT)) : []) {
        const rename = this.byOld.get(segment);
        if (rename && after.includes(rename.after)) rename.followers++;
      }
    }
  }

  /** An old address with each value that many addresses follow in its new form. */
  follow(text: string): string {
    if (this.byOld.size === 0 || !isAddress(text)) return text;
    return text.replace(SEGMENT, (segment) => {
      const rename = this.byOld.get(segment);
      return rename && rename.followers >= MANY ? rename.after : segment;
    });
  }
}
