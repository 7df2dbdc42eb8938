// Colours and completions for rule files. This only guesses at tokens: the engine does the reading.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const RESERVED =
  "where not and or implies iff in subset union inter minus forall exists if then else div mod xor".split(
    " ",
  );
const STATEMENTS = ["let", "use", "main", "coinductive", "assert", "show", "syntax", "judgment", "alphabet"];
// No name can be one of these where another word or a number follows.
const SENTENCE_WORDS = "If Wenn wenn Falls falls dann wobei und oder for für when whenever".split(" ");
const DOMAINS = ["Nat", "Int", "Rat", "String", "Any"];
const NAME = /[\p{L}_][\p{L}\p{N}_'′]*/u;
const LABEL = /^([^\s":,∀∃{]+|[A-Z][A-Za-z]{3,} [A-Za-z]{4,}):(?![-:=])/u;
const LEMMA = /^lemma(?=\s+[^\s":]+\s*:(?![:=]))/u;
const NAME_AND_BAR = /^(\[[^\s\]]+\]|\([^\s,)]+\))\s*[-‐‑‒–—―−─━⎯‾¯]{3,}(?=\s*($|\/\/|where |if ))/;

function wordStyle(stream: StringStream, isFirst: boolean): string | null {
  const word = stream.current();
  if (RESERVED.includes(word)) return "keyword";
  if (stream.peek() === "(") return "variableName.function";
  if (SENTENCE_WORDS.includes(word) && stream.match(/^ +[\p{L}\p{N}(|]/u, false)) return "keyword";
  if (isFirst && STATEMENTS.includes(word)) return "keyword";
  return DOMAINS.includes(word) || stream.match(/^\s*::=/, false) ? "typeName" : null;
}

function followsLemma(stream: StringStream): boolean {
  const line = stream.string.trimStart();
  return LEMMA.test(line) && /^\s*lemma\s+$/.test(stream.string.slice(0, stream.pos));
}

function token(stream: StringStream): string | null {
  if (stream.eatSpace()) return null;
  const isFirst = stream.string.search(/\S/) === stream.pos;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (isFirst && stream.match(/^[-‐‑‒–—―−─━⎯‾¯_]{3,}(\s*(?!where\b|\/\/)\S+)?/)) return "labelName";
  if (isFirst && stream.match(NAME_AND_BAR)) return "labelName";
  if (isFirst && stream.match(LABEL)) return "labelName";
  if (isFirst && stream.match(LEMMA)) return "keyword";
  if (followsLemma(stream) && stream.match(/^[^\s:]+\s*:/)) return "labelName";
  if (stream.match(/^by\s+induction\s+on\b/)) return "keyword";
  if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
  if (stream.match(/^(\d+|#)/)) return "number";
  if (stream.match(NAME)) return wordStyle(stream, isFirst);
  stream.next();
  return null;
}

export const ruleLanguage: Extension = [
  StreamLanguage.define({
    token,
    languageData: { commentTokens: { line: "//" }, closeBrackets: { brackets: ["(", "[", "{", '"'] } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, class: "token-comment" },
      { tag: tags.keyword, class: "token-keyword" },
      { tag: tags.labelName, class: "token-label" },
      { tag: tags.string, class: "token-string" },
      { tag: tags.number, class: "token-number" },
      { tag: [tags.function(tags.variableName), tags.typeName], class: "token-name" },
    ]),
  ),
];

/** Offers the words of the language, and the names that the engine last found in scope. */
export function complete(context: CompletionContext, names: string[]): CompletionResult | null {
  const word = context.matchBefore(NAME);
  const before = context.matchBefore(/.*/)?.text.replace(/"(\\.|[^"\\])*"/g, "") ?? "";
  if (/"|\/\/|\\[A-Za-z]*$/.test(before)) return null;
  // A single letter is nearly always a variable.
  if (!context.explicit && (word?.text.length ?? 0) < 2) return null;
  const options = [...new Set([...names, ...DOMAINS, ...RESERVED, ...STATEMENTS, "lemma"])].map(
    (label): Completion => ({ label }),
  );
  return { from: word?.from ?? context.pos, options, validFor: /^[\p{L}\p{N}_'′]*$/u };
}
