// A lane's drawing, with the button that turns it into a tree. It is drawn anew for each size, so that its text never shrinks.
import { depthView } from "./depths.js";
import { button, html } from "./dom.js";
import { graphView } from "./graph.js";
import { hasTree, treeView } from "./tree.js";

/** Up to this many steps, a tree says more than the other drawings. */
const STEPS_OF_A_CLEAR_TREE = 100;

/** @type {(replay: Replay, lane: Lane) => View & {toggle: HTMLElement, close: () => void}} */
export function chosenView(replay, lane) {
  const hasGraph = replay.components.length > 0;
  const overview = hasGraph ? graphView : depthView;
  // Graphs are for comparing, so they give way to trees only all together.
  const isShort = (hasGraph ? replay.lanes : [lane]).every(({ expanded }) => expanded <= STEPS_OF_A_CLEAR_TREE);
  let showsTree = isShort && hasTree(lane);
  const element = html("div", "drawing");
  /** @type {View | undefined} */
  let view;
  let moment = { frame: -1, isOver: false };
  const draw = () => {
    toggle.ariaPressed = String(showsTree);
    const zoom = parseFloat(getComputedStyle(document.documentElement).fontSize) / 14;
    if (!element.clientWidth) return;
    view = (showsTree ? treeView : overview)(replay, lane, { width: element.clientWidth / zoom, height: element.clientHeight / zoom });
    view.show(moment.frame, moment.isOver);
    element.replaceChildren(view.element);
  };
  const toggle = button("Tree", () => {
    showsTree = !showsTree;
    draw();
  });
  toggle.hidden = !hasTree(lane);
  const watcher = new ResizeObserver(draw);
  watcher.observe(element);
  return {
    element,
    toggle,
    close: () => watcher.disconnect(),
    show(frame, isOver) {
      moment = { frame, isOver };
      view?.show(frame, isOver);
    },
  };
}
