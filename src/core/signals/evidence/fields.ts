import { rootOf } from '../../json/value';
import type { View } from '../../rules/view';
import { Shape } from './column';
import { Field } from './field';
import { Mark } from './marks';
import { type Sieve, type Visit, Walk } from './walk';

/** Past this many, reading a file again costs less than holding its fields. */
const REMEMBERED_FIELDS = 1500;
const TELLING: Sieve = { names: ~0, marks: Mark.Any };

/** The scalars of a file, whatever its rules hide. A large file is read again at each pass. */
export class Fields {
  readonly top = new Shape();
  private remembered: Field[] | undefined;
  private passes = 0;

  constructor(private readonly view: View) {}

  /** Visits in canonical order those that the sieve asks for, or with no sieve all of them. */
  forEach(sieve: Sieve | undefined, visit: Visit): void {
    if (sieve && this.remembered) {
      for (const field of this.remembered)
        if (field.name.roles & sieve.names || field.marks & sieve.marks) visit(field);
      return;
    }
    const isFirst = ++this.passes === 1;
    const root = new Field(undefined, '', this.top, rootOf(this.view.document), this.view.rules.start);
    if (!isFirst || !sieve) {
      new Walk(this.view, sieve, visit, isFirst).enter(root, 0, 0);
      return;
    }
    this.remembered = [];
    const walk = new Walk(
      this.view,
      TELLING,
      (field) => {
        if (this.remembered && this.remembered.push(field) > REMEMBERED_FIELDS) {
          this.remembered = undefined;
          walk.sieve = sieve;
        }
        visit(field);
      },
      true,
    );
    walk.enter(root, 0, 0);
  }
}
