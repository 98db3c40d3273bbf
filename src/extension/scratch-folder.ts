import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A private folder for text that is too long to hand to the editor directly. It lasts as long as the window. */
export class ScratchFolder {
  private made: string | undefined;

  get path(): string {
    return (this.made ??= mkdtempSync(join(tmpdir(), 'fixture-guard-')));
  }

  dispose(): void {
    if (this.made !== undefined) rmSync(this.made, { recursive: true, force: true });
  }
}
