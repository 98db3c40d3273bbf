import { MAX_DEPTH } from '../core/json/input';
import { pathToSelector } from '../core/text/path-shapes';

/** JSON text for a JavaScript value. Throws, naming the path, for anything that JSON would round or drop. */
export function toJsonText(value: unknown): string {
  return new Serializer().write(value, '') ?? 'null';
}

class Serializer {
  private readonly path: (string | number)[] = [];
  private readonly ancestors = new Set<object>();

  /** Gives `undefined` for an absent value. */
  write(given: unknown, step: string | number): string | undefined {
    if (given instanceof Date && Number.isNaN(given.getTime())) throw this.refusal('an invalid Date');
    const value = unboxed(hasToJson(given) ? given.toJSON(String(step)) : given);
    switch (typeof value) {
      case 'undefined':
        return undefined;
      case 'bigint':
        return String(value);
      case 'number':
        if (!Number.isFinite(value)) throw this.refusal(String(value));
        return String(value);
      case 'string':
      case 'boolean':
        return JSON.stringify(value);
      case 'object':
        return value === null ? 'null' : this.writeContainer(value);
      default:
        throw this.refusal(`a ${typeof value}`);
    }
  }

  private writeContainer(value: object): string {
    const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
    if (kind !== 'Object' && kind !== 'Array' && kind !== 'Module') throw this.refusal(`a ${kind}`);
    if (this.ancestors.has(value)) throw this.refusal('a cycle');
    if (this.ancestors.size >= MAX_DEPTH) throw this.refusal(`nesting past the limit of ${MAX_DEPTH}`);
    this.ancestors.add(value);
    const pieces: string[] = [];
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) pieces.push(this.writeChild(value[index], index) ?? 'null');
    } else {
      for (const [key, member] of Object.entries(value)) {
        const text = this.writeChild(member, key);
        if (text !== undefined) pieces.push(`${JSON.stringify(key)}:${text}`);
      }
    }
    this.ancestors.delete(value);
    return kind === 'Array' ? `[${pieces.join(',')}]` : `{${pieces.join(',')}}`;
  }

  private writeChild(value: unknown, step: string | number): string | undefined {
    this.path.push(step);
    const text = this.write(value, step);
    this.path.pop();
    return text;
  }

  private refusal(what: string): TypeError {
    return new TypeError(`JSON cannot hold ${what}, found at ${pathToSelector(this.path)}`);
  }
}

function hasToJson(value: unknown): value is { toJSON(key: string): unknown } {
  return typeof value === 'object' && value !== null && 'toJSON' in value && typeof value.toJSON === 'function';
}

function unboxed(value: unknown): unknown {
  const boxed = value instanceof Number || value instanceof String || value instanceof Boolean;
  return boxed ? value.valueOf() : value;
}
