import { rootOf } from '../json/document';
import { layoutOf } from '../recorders/layout';
import type { View } from '../rules/view';
import { Column } from './column';
import { Field } from './field';
import { Look } from './looks';
import { openField } from './open-field';
import { type FieldFilter, FieldWalk, type Visit, wants } from './walk';

/** Past this many, reading a file again costs less than holding its fields. */
const REMEMBERED_FIELDS = 20_000;
const LARGEST_REMEMBERED_BYTES = 1024 * 1024;

/** The scalars of a file, whatever its rules hide. A large file is read again at each pass. */
export class Fields {
  private readonly top: Column;
  private remembered: Field[] | undefined = undefined;
  private mayRemember: boolean;

  /** `isTelling` says which names some pass may ask for. */
  constructor(
    readonly view: View,
    private readonly isTelling: FieldFilter['wants'],
  ) {
    this.top = new Column(layoutOf(view.document)?.top);
    this.mayRemember = view.document.bytes.length <= LARGEST_REMEMBERED_BYTES;
  }

  /** The top value, opened. */
  root(): Field {
    return this.opened(this.shutRoot());
  }

  /** Opens a field that was made outside a pass. */
  opened(field: Field): Field {
    openField(this.view, field);
    return field;
  }

  /** Visits in canonical order the scalars that the filter asks for, or with no filter every value. */
  forEach(filter: FieldFilter | undefined, visit: Visit): void {
    if (filter && this.remembered) {
      for (const field of this.remembered)
        if (field.looks & filter.looks || wants(filter, field.name, field.column)) visit(field);
      return;
    }
    if (!filter || !this.mayRemember) {
      new FieldWalk(this.view, filter, visit).enter(this.shutRoot());
      return;
    }
    this.mayRemember = false;
    let telling: Field[] | undefined = [];
    const walk = new FieldWalk(this.view, { wants: this.isTelling, looks: Look.Any }, (field) => {
      if (telling && telling.push(field) > REMEMBERED_FIELDS) [telling, walk.filter] = [undefined, filter];
      visit(field);
    });
    walk.enter(this.shutRoot());
    this.remembered = telling;
  }

  private shutRoot(): Field {
    return new Field(undefined, 0, this.top, rootOf(this.view.document), this.view.rules.start);
  }
}
