import { printable } from '../report/safe-text';

/** Users' text for a notification, lens or menu, where `[a](b)` would become a link and `$(a)` an icon. */
export function inert(text: string): string {
  return printable(text).replace(/(?<=[$\]])\(/g, '\u200b(');
}
