// A text of the user's, with the engine's messages underlined.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, Prec, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { Message, Span } from "../engine/json";
import { complete, ruleLanguage } from "./language";
import { expandSymbol } from "./symbols";

const FIRST_LINES = 9;

export interface EditorHost {
  edited(text: string): void;
  run(): void;
  names(): string[];
}

export class Editor {
  private readonly view: EditorView;

  constructor(
    parent: HTMLElement,
    private readonly label: string,
    private readonly host: EditorHost,
  ) {
    this.view = new EditorView({ parent });
  }

  /** Starts afresh, with nothing to undo. */
  show(text: string, hint: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: [this.extensions(), placeholder(hint)] }));
    // In a low pane, the opening comment gives way to the first rules.
    const { doc } = this.view.state;
    const first = [...doc.iterLines()].findIndex((line) => /^(?!\/\/)./.test(line));
    const { from } = doc.line(Math.min(first + FIRST_LINES, doc.lines));
    this.view.scrollDOM.scrollTo(0, 0);
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(from).bottom - view.scrollDOM.clientHeight,
      write: (excess, view) => view.scrollDOM.scrollTo(0, excess),
    });
  }

  /** Takes over a text that was changed elsewhere. That is no edit, and cannot be undone. */
  follow(text: string): void {
    const { state } = this.view;
    const insert = state.toText(text);
    if (insert.eq(state.doc)) return;
    this.view.dispatch({
      changes: { from: 0, to: state.doc.length, insert },
      selection: { anchor: Math.min(state.selection.main.head, insert.length) },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }

  focus(): void {
    this.view.focus();
    this.view.dom.scrollIntoView({ block: "nearest" });
  }

  underline(messages: Message[], file: string): void {
    const diagnostics = messages.flatMap((message): Diagnostic[] => {
      if (message.file !== file) return [];
      const severity = message.severity === "note" ? "info" : message.severity;
      return [{ ...this.range(message), severity, message: message.text }];
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  reveal(span: Span): void {
    const { from, to } = this.range(span);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  private range(span: Span): { from: number; to: number } {
    return { from: this.offset(span.line, span.column), to: this.offset(span.end_line, span.end_column) };
  }

  /** The engine counts code points, and the editor UTF-16 units. */
  private offset(line: number, column: number): number {
    const { doc } = this.view.state;
    if (line > doc.lines) return doc.length;
    const { from, text } = doc.line(line);
    return from + [...text].slice(0, column - 1).join("").length;
  }

  private extensions(): Extension {
    const run = (): boolean => {
      this.host.run();
      return true;
    };
    // Enter always ends the line, so that a variable is never completed by accident.
    const newLine = (view: EditorView): boolean => {
      closeCompletion(view);
      return false;
    };
    return [
      Prec.highest(
        keymap.of([
          { key: "Mod-Enter", run },
          { key: "Enter", run: newLine },
          { key: "Tab", run: expandSymbol },
          { key: "Tab", run: acceptCompletion },
        ]),
      ),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      bracketMatching(),
      closeBrackets(),
      ruleLanguage,
      autocompletion({ icons: false, override: [(context) => complete(context, this.host.names())] }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": this.label }),
      EditorView.updateListener.of((update) => {
        const isOwn = update.transactions.some((each) => !each.annotation(Transaction.remote));
        if (update.docChanged && isOwn) this.host.edited(update.state.doc.toString());
      }),
    ];
  }
}
