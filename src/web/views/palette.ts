// Colours for values, so that a pattern among them can be seen.
import type { Value } from "../engine/json";

/** Maps each value's text to a class of styles/theme.css; empty unless there are 2 to `most` values. */
export function hues(values: (Value | null | undefined)[], most: number): Map<string, string> {
  const texts = [...new Set(values.flatMap((value) => value?.text ?? []))];
  if (texts.length < 2 || texts.length > most) return new Map();
  texts.sort((a, b) => Number(a) - Number(b) || a.localeCompare(b));
  return new Map(texts.map((text, index) => [text, `hue-${index}`]));
}
