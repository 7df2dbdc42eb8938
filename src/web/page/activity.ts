// What the engines are busy with: the Stop button, and the line that tells how they get on.
import type { Progress } from "../engine/protocol";
import { byId } from "../views/dom";
import { counted } from "../views/parts";

export interface Task {
  stop(): void;
}

export const STOPPED = "Stopped before the answer was known.";
const SECONDS_UNREMARKED = 0.3;

const running = new Set<Task>();

export function setBusy(task: Task, isBusy: boolean): void {
  if (isBusy) running.add(task);
  else running.delete(task);
  const stop = byId<HTMLButtonElement>("stop");
  if (document.activeElement === stop) byId("run").focus();
  stop.disabled = running.size === 0;
  byId("results").ariaBusy = String(running.size > 0);
  byId("progress").textContent = "";
}

/** False while the work is too short to mention. */
export function showProgress({ seconds, layer, facts, memory }: Progress): boolean {
  if (seconds < SECONDS_UNREMARKED) return false;
  const parts = [
    `${seconds.toFixed(1)} s`,
    layer > 0 && `layer ${layer.toLocaleString("en")}`,
    facts > 0 && counted(facts, "fact"),
    `${Math.ceil(memory / 2 ** 20)} MB`,
  ];
  byId("progress").textContent = `Working: ${parts.filter(Boolean).join(" · ")}`;
  return true;
}

export function setUpStop(): void {
  byId("stop").addEventListener("click", () => {
    for (const task of [...running]) task.stop();
  });
}
