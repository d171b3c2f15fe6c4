// One solver's card: its drawing, its counters and what it has just done.
import { depthView } from "./depths.js";
import { bytes, count, counted, html } from "./dom.js";
import { graphView } from "./graph.js";
import { sentence, stepBoards } from "./sentence.js";

/** @type {(replay: Replay, lane: Lane) => {element: HTMLElement, show: (step: number) => void}} */
export function laneCard(replay, lane) {
  const view = replay.components.length ? graphView(replay, lane) : depthView(replay, lane);
  const names = ["expanded", "generated", "most stored", "memory"];
  const figures = names.map((name) => html("dd", name.replace(" ", "-").replace("expanded", "taken")));
  const [status, words, boards] = [html("span", "status"), html("p", "sentence"), html("div", "step")];
  const element = html(
    "section", "card lane",
    html("header", "", html("h2", "", lane.name), status),
    view.element,
    html("dl", "", ...names.map((name, index) => html("div", "", html("dt", "", name), figures[index]))),
    html("div", "story", boards, words),
  );
  let shown = "";
  return {
    element,
    show(step) {
      const index = lane.frames.findLastIndex((frame) => frame.step <= step);
      const isOver = step >= Math.max(lane.expanded, 1);
      if (shown === (shown = `${index} ${isOver}`)) return;
      const frame = index < 0 ? undefined : lane.frames[index];
      const counters = isOver ? [lane.expanded, lane.generated, lane.stored] : [frame?.step, frame?.generated, frame?.stored];
      counters.forEach((value, place) => (figures[place].textContent = count(value ?? 0)));
      figures[3].textContent = bytes(frame?.bytes ?? 0);
      element.classList.toggle("over", isOver);
      status.textContent = isOver ? lane.ending : frame?.pass ? `pass ${frame.pass[1]}, f ≤ ${frame.pass[0]}` : "";
      const ending = isOver ? ` Done after ${counted(lane.expanded, "step")}.` : "";
      words.textContent = (frame ? sentence(frame, replay.cols) : isOver ? "" : "Ready. Each step expands one board.") + ending;
      boards.replaceChildren(...(frame && replay.start.length <= 25 ? stepBoards(frame, replay.cols) : []));
      view.show(index, isOver);
    },
  };
}
