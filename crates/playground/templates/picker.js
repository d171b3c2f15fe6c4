// The panel in which solvers are chosen: by group, one by one, or by a name with options.
import { button, byId, html } from "../../explain/templates/dom.js";
import { desk, reasonOf } from "./engine.js";

/** Returns the function that shows a choice. `onChoose` hears of the user's.
 * @type {(catalog: Catalog, onChoose: (names: string[]) => void) => (names: string[]) => void} */
export function solverPicker(catalog, onChoose) {
  /** @type {Map<string, HTMLInputElement>} */
  const boxes = new Map();
  /** @type {string[]} */
  let chosen = [];

  /** @type {(name: string, about: string) => void} */
  const offer = (name, about) => {
    const box = Object.assign(html("input", ""), { type: "checkbox" });
    box.addEventListener("change", () => onChoose(box.checked ? [...chosen, name] : chosen.filter((other) => other !== name)));
    byId("solver-list", HTMLElement).append(Object.assign(html("label", "", box, name), { title: about }));
    boxes.set(name, box);
  };
  const classicFirst = catalog.solvers.toSorted((a, b) => Number(catalog.classic.includes(b.name)) - Number(catalog.classic.includes(a.name)));
  for (const { name, about } of classicFirst) offer(name, about);

  const groups = catalog.groups.map(([name, members]) => button(name, () => onChoose(members)));
  byId("solver-groups", HTMLElement).append(...groups, button("none", () => onChoose([])));

  const [field, complaint] = [byId("solver-name", HTMLInputElement), byId("solver-error", HTMLElement)];
  byId("solver-form", HTMLFormElement).addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      onChoose(await desk.ask("names", { names: [...chosen, ...field.value.split(",").filter((name) => name.trim())] }));
      field.value = complaint.textContent = "";
      field.blur();
    } catch (error) {
      complaint.textContent = reasonOf(error);
    }
  });

  return (names) => {
    chosen = names;
    for (const name of names) if (!boxes.has(name)) offer(name, "");
    for (const [name, box] of boxes) box.checked = names.includes(name);
    byId("solvers-toggle", HTMLElement).textContent = `Solvers (${names.length})`;
  };
}
