import { nameOfChild, namesThatTell } from '../../core/explain/value-text';
import { remember } from '../../core/json/collections';
import type { Path } from '../../core/json/value';
import { viewOf } from '../../core/rules/view';
import type { ViewNode } from '../../core/rules/view-node';
import { shortenIn } from '../../core/scan/samples';
import { shownPath } from '../../core/text/path-shapes';
import { tellingName } from '../../core/text/secret-names';

/** What the names on the way to a value say of it. All values of one path shape share this, so it is worked out once. */
export class Naming {
  /** The name that says whether the value is a secret. */
  readonly telling: string;
  private readonly inner = new Map<string, Naming>();
  private readonly keys = new Map<string, string>();

  constructor(private readonly names: Path) {
    this.telling = tellingName(names);
  }

  /** The naming of one of a node's children. */
  below(node: ViewNode, index: number): Naming {
    const name = nameOfChild(node, index);
    if (name === undefined) return this;
    return this.inner.get(name) ?? remember(this.inner, name, new Naming(namesThatTell([...this.names, name])));
  }

  /** A member's name with any secret in it shortened. */
  shownKey(name: string, node: ViewNode): string {
    const known = this.keys.get(name);
    if (known !== undefined) return known;
    return remember(
      this.keys,
      name,
      shortenIn(viewOf(node), '', String(shownPath([this.names.at(-1) ?? '', name])[1])),
    );
  }
}
