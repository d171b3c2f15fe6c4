// The page's address as a link to what it shows. It holds only boards, names and numbers, and never code.

/** @typedef {{board: string, goal: string, solvers: string[], nodes: number, step: number}} Link */

/** Whatever the address has of a link.
 * @type {() => Partial<Link>} */
export function readLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {(name: string) => number | undefined} */
  const whole = (name) => (/^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : undefined);
  return {
    board: fields.get("board") ?? undefined,
    goal: fields.get("goal") ?? undefined,
    solvers: fields.get("solvers")?.split(",").filter(Boolean),
    nodes: whole("limit"),
    step: whole("step"),
  };
}

/** @type {(link: Link) => void} */
export function writeLink({ board, goal, solvers, nodes, step }) {
  const fields = new URLSearchParams({ board, goal, solvers: solvers.join(","), limit: String(nodes), step: String(step) });
  // These need no escape after a #, and the link reads better without.
  history.replaceState(null, "", `#${fields.toString().replace(/%(2F|2C|3A)/g, decodeURIComponent)}`);
}
