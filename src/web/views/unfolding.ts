// A derivation as a tree. The engine gives a shared graph, whose tree may be astronomical, so a
// branch exists only while it is unfolded.
import type { Step } from "../engine/json";

/** Also bounds how deep the functions on branches recurse. */
const MOST_BRANCHES = 1500;
const MOST_PREMISES = 100;

export interface Branch {
  step: Step;
  /** Empty while it is folded. */
  children: Branch[];
}

export function isFolded(branch: Branch): boolean {
  return branch.children.length < branch.step.premises.length;
}

export function levelsOf(root: Branch): Branch[][] {
  const levels: Branch[][] = [];
  for (let level = [root]; level.length > 0; level = level.flatMap((branch) => branch.children)) {
    levels.push(level);
  }
  return levels;
}

/** Those that a click on the branch would add: a step with very many premises unfolds in several goes. */
function nextPremises(branch: Branch): number[] {
  return branch.step.premises.slice(branch.children.length, branch.children.length + MOST_PREMISES);
}

/** False, with nothing changed, if there is nothing to unfold or the tree would be too large. */
export function unfold(steps: Step[], root: Branch, branches: Branch[]): boolean {
  const added = branches.flatMap(nextPremises).length;
  if (added === 0 || levelsOf(root).flat().length + added > MOST_BRANCHES) return false;
  for (const branch of branches) {
    const premises = nextPremises(branch).flatMap((position) => steps[position] ?? []);
    branch.children.push(...premises.map((step) => ({ step, children: [] })));
  }
  return true;
}

export function unfoldLevel(steps: Step[], root: Branch): boolean {
  return unfold(steps, root, levelsOf(root).find((level) => level.some(isFolded)) ?? []);
}

export function foldLevel(root: Branch): void {
  for (const branch of levelsOf(root).at(-2) ?? []) branch.children = [];
}
