import { appendTo, lastAtMost } from '../json/collections';
import { percentDecoded } from '../text/tokens';

/** Where a secret stands in a text, in whatever spelling. */
export interface Occurrence {
  readonly start: number;
  readonly end: number;
  readonly secret: string;
}

/** No secret is shorter, once its escapes are undone. */
const ANCHOR_LENGTH = 6;
/** A shorter secret is a password, which may be part of a longer word by chance. */
const SURE_LENGTH = 16;

/** The escapes of JSON at any depth, of XML, and of URLs. Each stands for one character. */
const ESCAPE =
  /\\+(?:u[\dA-Fa-f]{4}|[nrt/"'])|\\{2,}|&(?:amp|lt|gt|quot|apos|#\d{1,5}|#x[\dA-Fa-f]{1,4});|%(?:25)*[0-7][\dA-Fa-f]|%[C-Fc-f]\w(?:%[89ABab]\w){1,3}/g;
const MEANINGS: Readonly<Record<string, string | undefined>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
};

/** Finds some secrets in texts, however each text escapes them. */
export class Occurrences {
  /** The longest come first, since one secret may start with another. */
  private readonly byAnchor = new Map<string, (readonly [plain: string, secret: string])[]>();
  private readonly anchors: RegExp | undefined;

  constructor(secrets: readonly string[]) {
    const spelt = [...new Set(secrets)].map((secret) => [unescaped(secret).plain, secret] as const);
    for (const entry of spelt.sort(([a], [b]) => b.length - a.length))
      if (entry[0].length >= ANCHOR_LENGTH) appendTo(this.byAnchor, entry[0].slice(0, ANCHOR_LENGTH), entry);
    const alternatives = [...this.byAnchor.keys()].map((anchor) => anchor.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
    this.anchors = alternatives.length > 0 ? new RegExp(alternatives.join('|'), 'g') : undefined;
  }

  /** In order, and with no overlap. */
  in(text: string): Occurrence[] {
    const { anchors } = this;
    if (!anchors || text.length < ANCHOR_LENGTH) return [];
    const { plain, offsetOf } = unescaped(text);
    const found: Occurrence[] = [];
    anchors.lastIndex = 0;
    for (let anchor; (anchor = anchors.exec(plain));) {
      const { index } = anchor;
      const match = this.byAnchor.get(anchor[0])?.find(([secret]) => standsAt(plain, secret, index));
      anchors.lastIndex = index + (match?.[0].length ?? 1);
      if (match) found.push({ start: offsetOf(index), end: offsetOf(anchors.lastIndex), secret: match[1] });
    }
    return found;
  }

  /** A text with something else in the place of each. */
  replace(text: string, textFor: (secret: string) => string): string {
    let replaced = '';
    let done = 0;
    for (const { start, end, secret } of this.in(text)) {
      replaced += text.slice(done, start) + textFor(secret);
      done = end;
    }
    return replaced + text.slice(done);
  }
}

function standsAt(text: string, secret: string, at: number): boolean {
  if (!text.startsWith(secret, at)) return false;
  return secret.length >= SURE_LENGTH || !/[A-Za-z\d]/.test(text.charAt(at - 1) + text.charAt(at + secret.length));
}

/** A text with no escapes, and the way back to its own offsets. A space is a plus, as in a form. */
function unescaped(text: string): { plain: string; offsetOf: (offset: number) => number } {
  const [plainEnds, ends] = [[0], [0]];
  const plain = text.replace(ESCAPE, (written: string, at: number) => {
    const meant = meaningOf(written);
    plainEnds.push(plainEnds[plainEnds.length - 1] + at - ends[ends.length - 1] + meant.length);
    ends.push(at + written.length);
    return meant;
  });
  const offsetOf = (offset: number): number => {
    const last = lastAtMost(plainEnds, offset);
    return ends[last] + offset - plainEnds[last];
  };
  return { plain: plain.replaceAll(' ', '+'), offsetOf };
}

function meaningOf(escape: string): string {
  if (escape.startsWith('%')) return percentDecoded(escape.replace(/^%(?:25)+(?=..)/, '%'));
  const name = escape.replace(/^\\+|^&|;$/g, '');
  if (/^[u#]/.test(name)) return String.fromCharCode(Number(name.replace('u', '0x').replace('#', '0')));
  return MEANINGS[name] ?? (name || '\\');
}
