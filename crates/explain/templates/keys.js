// Keyboard shortcuts that keep working after a click, and leave alone a control that was reached with Tab.

/** @type {Map<string, () => void>} */
const shortcuts = new Map();
let isFocusByKeyboard = false;

/** @type {(keys: string[], act: () => void) => void} */
export function onKeys(keys, act) {
  for (const key of keys) shortcuts.set(key, act);
}

/** @type {(target: EventTarget | null, key: string) => boolean} */
function keepsKey(target, key) {
  const isTyping = target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && !["range", "checkbox"].includes(target.type));
  const isPressed = key === " " && target instanceof HTMLElement && target.matches("button, [type=checkbox]");
  return isTyping || (isFocusByKeyboard && (isPressed || target instanceof HTMLSelectElement));
}

addEventListener("pointerdown", () => (isFocusByKeyboard = false), true);
addEventListener("keydown", (event) => {
  isFocusByKeyboard ||= event.key === "Tab";
  const act = shortcuts.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (!act || keepsKey(event.target, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // Some browsers press a focused button when space comes up again, whatever was prevented.
  if (!isFocusByKeyboard && event.target instanceof HTMLElement) event.target.blur();
  act();
});
