// The clock that all lanes share, and its controls.
import { miniBoard } from "./boards.js";
import { byId, count } from "./dom.js";
import { laneCard } from "./lane.js";
import { sideCard } from "./proof.js";

/** @type {Replay} */
const replay = JSON.parse(byId("replay", HTMLScriptElement).text);
const cards = replay.lanes.map((lane) => laneCard(replay, lane));
const recorded = replay.lanes.flatMap((lane) => [Math.max(lane.expanded, 1), ...lane.frames.map((frame) => frame.step)]);
/** The steps that can be shown. A long search has every step at first, and then ever fewer. */
const ticks = [...new Set([0, ...recorded])].sort((a, b) => a - b);
const [scrubber, speed, playButton] = [byId("scrubber", HTMLInputElement), byId("speed", HTMLSelectElement), byId("play", HTMLButtonElement)];
let [position, animation] = [0, 0];

/** @type {(to: number) => void} */
function seek(to) {
  position = Math.min(Math.max(to, 0), ticks.length - 1);
  const step = ticks[Math.floor(position)];
  scrubber.value = String(Math.floor(position));
  scrubber.ariaValueText = byId("clock", HTMLElement).textContent = `step ${count(step)} of ${count(ticks[ticks.length - 1])}`;
  for (const card of cards) card.show(step);
}

/** @type {(isPlaying: boolean) => void} */
function setPlaying(isPlaying) {
  cancelAnimationFrame(animation);
  animation = 0;
  playButton.textContent = isPlaying ? "Pause" : "Play";
  // A screen reader should speak single steps, but not sixty a second.
  for (const words of document.querySelectorAll(".sentence")) words.ariaLive = isPlaying ? "off" : "polite";
  if (!isPlaying) return;
  if (position >= ticks.length - 1) seek(0);
  let before = performance.now();
  const advance = () => {
    const now = performance.now();
    seek(position + (Number(speed.value) * Math.min(now - before, 250)) / 1000);
    before = now;
    if (position < ticks.length - 1) animation = requestAnimationFrame(advance);
    else setPlaying(false);
  };
  animation = requestAnimationFrame(advance);
}

/** @type {(to: number) => void} */
function jump(to) {
  setPlaying(false);
  seek(to);
}

/** @type {(by: number) => void} */
function changeSpeed(by) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
}

/** @type {Record<string, {keys: string[], act: () => void}>} */
const ACTIONS = {
  restart: { keys: ["Home"], act: () => jump(0) },
  back: { keys: ["ArrowLeft"], act: () => jump(Math.floor(position) - 1) },
  play: { keys: [" "], act: () => setPlaying(!animation) },
  step: { keys: ["ArrowRight"], act: () => jump(Math.floor(position) + 1) },
  end: { keys: ["End"], act: () => jump(Infinity) },
  faster: { keys: ["+", "="], act: () => changeSpeed(1) },
  slower: { keys: ["-"], act: () => changeSpeed(-1) },
  theme: { keys: ["t"], act: () => document.documentElement.classList.toggle("flipped") },
};

for (const [id, { act }] of Object.entries(ACTIONS)) document.getElementById(id)?.addEventListener("click", act);
addEventListener("keydown", (event) => {
  const action = Object.values(ACTIONS).find(({ keys }) => keys.includes(event.key));
  // Space presses a button that has the focus, and a menu keeps all of its keys.
  const isTaken = event.target instanceof HTMLSelectElement || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action.act();
});
scrubber.max = String(ticks.length - 1);
scrubber.addEventListener("input", () => jump(Number(scrubber.value)));

byId("puzzle", HTMLElement).append(miniBoard(replay.start, replay.cols), "→", miniBoard(replay.goal, replay.cols));
byId("lanes", HTMLElement).append(...cards.map((card) => card.element));
byId("lanes", HTMLElement).after(sideCard(replay));
byId(replay.components.length ? "depth-key" : "graph-key", HTMLElement).remove();
jump(0);
