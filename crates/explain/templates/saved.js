// The page that `tilelab explain` saves: one replay, which is in the page itself.
import { miniBoard } from "./boards.js";
import { byId } from "./dom.js";
import { showReplay } from "./player.js";

/** @type {Replay} */
const saved = JSON.parse(byId("data", HTMLScriptElement).text);
byId("puzzle", HTMLElement).append(miniBoard(saved.start, saved.cols), "→", miniBoard(saved.goal, saved.cols));
showReplay(saved, 0);
