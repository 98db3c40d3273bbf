import { rootOf } from '../../json/value';
import type { View } from '../../rules/view';
import { Column } from './column';
import { Field } from './field';
import { Look } from './looks';
import { type FieldFilter, type Visit, FieldWalk } from './walk';

/** Past this many, reading a file again costs less than holding its fields. */
const REMEMBERED_FIELDS = 1500;
const TELLING: FieldFilter = { names: ~0, looks: Look.Any };

/** The scalars of a file, whatever its rules hide. A large file is read again at each pass. */
export class Fields {
  readonly top = new Column();
  private remembered: Field[] | undefined;
  private passes = 0;

  constructor(private readonly view: View) {}

  /** Visits in canonical order those that the filter asks for, or with no filter all of them. */
  forEach(filter: FieldFilter | undefined, visit: Visit): void {
    if (filter && this.remembered) {
      for (const field of this.remembered)
        if (field.name.roles & filter.names || field.looks & filter.looks) visit(field);
      return;
    }
    const isFirst = ++this.passes === 1;
    const root = new Field(undefined, '', this.top, rootOf(this.view.document), this.view.rules.start);
    if (!isFirst || !filter) {
      new FieldWalk(this.view, filter, visit, isFirst).enter(root, 0, 0);
      return;
    }
    this.remembered = [];
    const walk = new FieldWalk(
      this.view,
      TELLING,
      (field) => {
        if (this.remembered && this.remembered.push(field) > REMEMBERED_FIELDS) {
          this.remembered = undefined;
          walk.filter = filter;
        }
        visit(field);
      },
      true,
    );
    walk.enter(root, 0, 0);
  }
}
