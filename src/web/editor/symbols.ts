// LaTeX's names for symbols, for those who have no key for `⊢`.
import type { EditorView } from "@codemirror/view";

/** The engine's own table, which the bundler copies in. */
declare const SYMBOLS: Record<string, string>;

/** The symbol for a name such as `\vdash` at the end of the text, and the length of that name. */
function symbolAfter(text: string): { symbol: string; length: number } | null {
  const name = text.match(/\\[A-Za-z]+$/)?.[0] ?? "";
  const symbol = SYMBOLS[name];
  return symbol === undefined ? null : { symbol, length: name.length };
}

/** Replaces the name before the cursor, and says whether there was one. */
export function expandSymbol(view: EditorView): boolean {
  const { head, empty } = view.state.selection.main;
  const found = symbolAfter(view.state.sliceDoc(view.state.doc.lineAt(head).from, head));
  if (!empty || !found) return false;
  const from = head - found.length;
  view.dispatch({
    changes: { from, to: head, insert: found.symbol },
    selection: { anchor: from + found.symbol.length },
    userEvent: "input.complete",
  });
  return true;
}

export function expandSymbolInField(field: HTMLInputElement | HTMLTextAreaElement): boolean {
  const head = field.selectionStart ?? 0;
  const found = symbolAfter(field.value.slice(0, head));
  if (found) field.setRangeText(found.symbol, head - found.length, head, "end");
  return found !== null;
}
