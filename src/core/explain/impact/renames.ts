import type { Difference } from '../../diff/place';
import type { OpenEdit } from '../../scan/passes';
import { isAddress } from '../../text/tokens';

const SEGMENT = /[^/?&=#{}]+/g;
const ADDRESS_END = /^[a-z]+:\/\/([^/?#]+)/i;
/** A letter or two may be a segment of an address by chance. */
const SHORTEST_NAME = 3;

/** Plain values that became others, such as a login, and the addresses that only repeat that. */
export class Renames {
  private readonly byOld = new Map<string, { readonly after: string; readonly difference: Difference }>();

  /** Takes differences that are listed. */
  constructor(differences: readonly Difference[]) {
    for (const difference of differences) {
      const { op, cause, place } = difference;
      if (op !== 'changed' || cause || !place.before || !place.after) continue;
      const [before, after] = [place.before.text(), place.after.text()];
      const isName =
        place.after.type === 'string' ? before.length >= SHORTEST_NAME : /(?:id|number)$/i.test(place.name);
      if (isName && !/[\s/]/.test(after) && !this.byOld.has(before)) this.byOld.set(before, { after, difference });
    }
  }

  /** An old address with each renamed value in its new form, and the change that renamed the first. */
  follow({ texts: [old, fresh] }: OpenEdit): { readonly followed: string; readonly source: Difference } | undefined {
    if (!isAddress(old)) return undefined;
    let source: Difference | undefined;
    const followed = old.replace(SEGMENT, (segment) => {
      const rename = this.byOld.get(segment);
      if (!rename || !fresh.includes(rename.after)) return segment;
      source ??= rename.difference;
      return rename.after;
    });
    return source && { followed, source };
  }
}

/** The host of a URL, with any port that is not its scheme's own. */
export function hostOf(url: string): string {
  return ADDRESS_END.exec(url)?.[1].replace(/^.*@|:(?:443|80)$/g, '') ?? '';
}
