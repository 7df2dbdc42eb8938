// Telling the user something outside the results: a line under the header, or a text to copy.
import { button, byId, type Child, html } from "../views/dom";

/** An empty text takes the notice away. */
export function notify(text: string, remedy: Child = null): void {
  const notice = byId("notice");
  notice.hidden = text === "";
  notice.replaceChildren(
    html("span", {}, text, remedy),
    button("Close", () => notify(""), "quiet"),
  );
}

/** Also shows the text, selected, since a page without HTTPS may not use the clipboard. */
export async function offerCopy(title: string, text: string, details?: HTMLElement): Promise<void> {
  const field = byId<HTMLTextAreaElement>("copy-text");
  const status = byId("copy-status");
  byId("copy-title").textContent = title;
  byId("copy-details").replaceChildren(details ?? "");
  status.textContent = "Selected, for you to copy.";
  field.value = text;
  byId<HTMLDialogElement>("copy").showModal();
  field.select();
  field.scrollTop = 0;
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = "Copied to the clipboard.";
  } catch {
    // The selection remains.
  }
}
