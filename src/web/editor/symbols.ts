// LaTeX's names for symbols, for those who have no key for `⊢`.
import type { EditorView } from "@codemirror/view";

/** The engine's own table, which the bundler copies in. */
declare const SYMBOLS: Record<string, string>;

/** Replaces a name such as `\vdash` before the cursor by its symbol, if there is one. */
export function expandSymbol(view: EditorView): boolean {
  const { head, empty } = view.state.selection.main;
  const name = view.state.sliceDoc(view.state.doc.lineAt(head).from, head).match(/\\[A-Za-z]+$/)?.[0] ?? "";
  const symbol = SYMBOLS[name];
  if (!empty || symbol === undefined) return false;
  const from = head - name.length;
  view.dispatch({
    changes: { from, to: head, insert: symbol },
    selection: { anchor: from + symbol.length },
    userEvent: "input.complete",
  });
  return true;
}
