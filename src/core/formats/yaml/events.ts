import { type Event, parseEvents, YAMLException } from 'js-yaml';
import { InputError, MAX_DEPTH, positionInText } from '../../json/input';
import { OTHER_BREAK } from './line-breaks';

/** Deeper than a recorder indents, so that one padding is enough for a line. */
const PADDING = ' '.repeat(64);
const LONE_QUOTE = /^(?=['"][ \t]*$)/gm;
// Each line that needs padding costs a parse of the whole text, so these bound the time that one file can take.
const MOST_REPARSED_UNITS = 256 * 1024 * 1024;
const MOST_REPARSES = 1000;

/**
 * A YAML text and its parser's events. libyaml writes some lines of quoted text with less indent than the standard
 * allows, so those are padded first. Leading space is not part of quoted text.
 */
export class YamlEvents {
  /** The text that the events' offsets are in. */
  readonly text: string;
  readonly events: readonly Event[];
  /** Where padding starts in `text`, in rising order. */
  private pads: number[] = [];

  /** Whether it has a line break that only YAML 1.1 knows, and is read so. */
  readonly hasOtherBreaks: boolean;

  /** With `isYaml11`, it has that version's merge key and line breaks. Throws an `InputError` for bad YAML. */
  constructor(
    readonly original: string,
    readonly isYaml11: boolean,
  ) {
    this.hasOtherBreaks = isYaml11 && OTHER_BREAK.test(original);
    let text = original.replace(LONE_QUOTE, (_, at: number) => {
      // To a regex, those breaks start and end a line. To the parser they do not.
      if (this.hasOtherBreaks && OTHER_BREAK.test(original.charAt(at - 1))) return '';
      this.pads.push(at + this.pads.length * PADDING.length);
      return PADDING;
    });
    let first: InputError | undefined;
    const mostReparses = Math.min(MOST_REPARSES, MOST_REPARSED_UNITS / text.length);
    for (let reparses = 0; ; reparses++) {
      try {
        this.events = parseEvents(text, { maxDepth: MAX_DEPTH });
        break;
      } catch (error) {
        if (!(error instanceof YAMLException)) throw error;
        const at = error.mark?.position ?? 0;
        const isShallow = error.reason === 'deficient indentation';
        first ??= this.errorAt(at, isShallow ? 'a quote or a bracket above this line is not closed' : error.reason);
        if (!isShallow || reparses >= mostReparses || at >= text.length) throw first;
        text = text.slice(0, at) + PADDING + text.slice(at);
        const later = this.pads.filter((pad) => pad >= at).map((pad) => pad + PADDING.length);
        this.pads = [...this.pads.filter((pad) => pad < at), at, ...later];
      }
    }
    this.text = text;
  }

  /** The offset in the original text of one in `text`. */
  unpadded(offset: number): number {
    let padding = 0;
    for (let index = 0; this.pads[index] < offset; index++)
      padding += Math.min(PADDING.length, offset - this.pads[index]);
    return offset - padding;
  }

  /** An error at an offset in `text`. */
  errorAt(offset: number, reason: string): InputError {
    return new InputError(`bad YAML: ${reason}`, positionInText(this.original, this.unpadded(offset)));
  }
}
