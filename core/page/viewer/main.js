// The controls, and what is shown: one tick, one camera and one selection for all the page's runs.
import {Run, holds, ink, unpack} from "./run.js";
import {World, legendOf, penOf} from "./world.js";
import {Timeline} from "./timeline.js";
import {Log, byId, element} from "./log.js";

/** @type {import("./run.js").Packed[]} */
const packedRuns = JSON.parse(byId("data").textContent ?? "");
const runs = await Promise.all(packedRuns.map(async (packed) => new Run(await unpack(packed.head), packed)));
const heads = runs.map((run) => run.head);
const ends = [Math.min(...heads.map((head) => head.first)), Math.max(...heads.map((head) => head.last))];
const lastFrames = await Promise.all(runs.map(async (run) => (await run.moment(run.head.last)).frames[0]));
const allRadii = lastFrames.flatMap((frame) => frame.groups).flatMap((group) => group.radii);

/** @type {import("./world.js").View & {tick: number, playing: boolean, active: number}} */
const shown = {tick: ends[0], playing: false, active: 0, camera: {x: 0.5, y: 0.5, zoom: 1}, selected: "", chosen: null,
  hidden: new Set(allRadii.filter((radius) => !radius.shown).map((radius) => radius.name))};
const panes = runs.map(makePane);
let log = new Log(runs[0], chooseRow);
let drawing = Promise.resolve();
let drawIsDue = false;
let listedAt = 0;
let presses = 0;

/** @param {Run} run @param {number} place */
function makePane(run, place) {
  const [name, figures] = [element("b", run.head.strategy), element("span")];
  const heading = element("div", name, figures);
  const [canvas, strip] = [document.createElement("canvas"), document.createElement("canvas")];
  const pane = element("div", heading, canvas);
  [pane.className, heading.className, figures.className] = ["pane", "heading", "figures"];
  if (heads.some((head) => head.title !== run.head.title)) name.prepend(`${run.head.title} · `);
  name.style.color = ink(run.head.colour);
  canvas.style.setProperty("--shape", run.head.size.join("/"));
  byId("worlds").append(pane);
  byId("timelines").append(strip);
  const [world, timeline] = [new World(run, canvas), new Timeline(run, ends, strip, runs.length > 1 ? 32 : 104)];
  listenToWorld(world, place);
  strip.onpointerdown = strip.onpointermove = (event) => {
    if (event.buttons === 0) return;
    const picked = timeline.pick(event.offsetX, event.offsetY);
    activate(place);
    shown.selected = picked.name ?? shown.selected;
    seek(picked.tick);
  };
  return {heading, figures, world, timeline};
}

/** A drag pans, the wheel or two fingers zoom, and a tap selects. @param {World} world @param {number} place */
function listenToWorld(world, place) {
  const {canvas, run: {head}} = world;
  /** @type {Map<number, number[]>} */
  const fingers = new Map();
  let travelled = 0;
  const move = (/** @type {number[]} */ [x, y], /** @type {number[]} */ [dx, dy], /** @type {number} */ wanted) => {
    const {camera} = shown;
    const factor = Math.min(Math.max(camera.zoom * wanted, 0.5), 200) / camera.zoom;
    camera.x += ((x - canvas.clientWidth / 2) * (1 - 1 / factor) - dx) / world.scale / head.size[0];
    camera.y -= ((y - canvas.clientHeight / 2) * (1 - 1 / factor) - dy) / world.scale / head.size[1];
    camera.zoom *= factor;
    world.scale *= factor;
    redraw();
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    move([event.offsetX, event.offsetY], [0, 0], 1.2 ** -Math.sign(event.deltaY));
  };
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    travelled = fingers.set(event.pointerId, [event.offsetX, event.offsetY]).size > 1 ? Infinity : 0;
  };
  canvas.onpointermove = (event) => {
    const [before, now] = [fingers.get(event.pointerId), [event.offsetX, event.offsetY]];
    if (!before) return;
    const other = [...fingers.values()].find((finger) => finger !== before);
    const apart = (/** @type {number[]} */ a, /** @type {number[]} */ b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    fingers.set(event.pointerId, now);
    travelled += apart(before, now);
    if (other) move(other, [0, 0], (apart(now, other) + 1) / (apart(before, other) + 1));
    else move(now, [now[0] - before[0], now[1] - before[1]], 1);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (fingers.delete(event.pointerId) && travelled < 6) {
      activate(place);
      shown.selected = world.agentAt(event.offsetX, event.offsetY);
      redraw();
    }
  };
}

/** Makes the side panels speak of this run. @param {number} place */
function activate(place) {
  if (shown.active !== place) {
    Object.assign(shown, {active: place, chosen: null});
    log = new Log(runs[place], chooseRow);
  }
}

/** @param {number} tick @param {import("./run.js").Row | null} [chosen] */
function seek(tick, chosen = null) {
  Object.assign(shown, {tick: Math.min(Math.max(tick, ends[0]), ends[1]), playing: false, chosen});
  redraw();
}

/** @param {import("./run.js").Row} row */
function chooseRow(row) {
  seek(row.sent, row);
}

function fit() {
  shown.camera = {x: 0.5, y: 0.5, zoom: 1};
  redraw();
}

/** The selected target's gaps, or else everyone's. */
function gapsAtHand() {
  const {head, names} = runs[shown.active];
  const own = head.targets.filter(({id}) => names[id] === shown.selected);
  return (own.length > 0 ? own : head.targets).flatMap(({id, gaps}) => gaps.map((gap) => ({...gap, name: names[id]})));
}

/** @param {number} way 1 or -1 */
function stepToGap(way) {
  const [gap] = gapsAtHand().filter(({first}) => way * (first - shown.tick) > 0)
    .sort((one, other) => way * (one.first - other.first));
  if (gap) {
    shown.selected = gap.name;
    seek(gap.first);
  }
}

function whyText() {
  const {head, names} = runs[shown.active];
  const gap = gapsAtHand().find((each) => holds(each, shown.tick));
  const who = head.targets.some(({id}) => names[id] === shown.selected) ? `${shown.selected} is not` : "No target is";
  return gap ? gap.text || `${gap.name}'s gap runs from ${gap.first} to ${gap.last}. This page does not explain it.` :
    shown.tick < head.warmup ? `Gaps are counted from tick ${head.warmup}.` :
      `${who} short of followers. Choose an orange gap in the timeline to read its causes.`;
}

async function draw() {
  drawIsDue = false;
  const {tick, chosen, playing} = shown;
  const moments = await Promise.all(runs.map((run) => run.moment(tick)));
  byId("caption").textContent = heads[0].captions.find((caption) => holds(caption, tick))?.text ?? "";
  panes.forEach(({heading, figures, world, timeline}, place) => {
    const active = place === shown.active;
    heading.style.borderColor = runs.length === 1 ? "" : active ? ink(heads[place].colour) : "#d9dce2";
    figures.textContent = runs[place].figures(moments[place].tick, moments[place].frames[0]);
    world.draw(moments[place], {...shown, chosen: active ? chosen : null});
    timeline.draw(tick);
  });
  byId("why").textContent = whyText();
  byId("play").textContent = playing ? "Pause" : "Play";
  byId("scrub").value = String(tick);
  // No one can read a list that changes on every frame.
  if (!playing || performance.now() > listedAt + 200) {
    listedAt = performance.now();
    await log.show(tick, chosen);
  }
  byId("tick").textContent = `Tick ${tick} of ${ends[1]}`;
}

/** Frames arrive late, so drawings wait in line, and only one at a time. */
function redraw() {
  if (!drawIsDue) drawing = drawing.then(draw).catch((error) => void (byId("notes").textContent = String(error)));
  drawIsDue = true;
}

async function playOrPause() {
  Object.assign(shown, {playing: !shown.playing, chosen: null, tick: shown.tick === ends[1] ? ends[0] : shown.tick});
  const press = ++presses;
  redraw();
  for (let owed = 0, last = performance.now(); shown.playing && press === presses;) {
    await Promise.all([drawing, new Promise(requestAnimationFrame)]);
    const speed = Number(byId("speed").value);
    const caption = speed > heads[0].readingSpeed ? null : heads[0].captions.find((each) => holds(each, shown.tick));
    owed += Math.min(performance.now() - last, 250) / 1000 / Math.max(1 / speed, caption?.seconds ?? 0);
    last = performance.now();
    if (owed >= 1 && shown.playing) {
      shown.tick = Math.min(shown.tick + Math.floor(owed), ends[1]);
      shown.playing = shown.tick < ends[1];
      owed %= 1;
      redraw();
    }
  }
}

function drawLegend() {
  byId("legend").replaceChildren();
  for (const [words, paint] of new Map(heads.flatMap((head, i) => [...legendOf(head, lastFrames[i], shown.hidden)]))) {
    const canvas = document.createElement("canvas");
    byId("legend").append(element("span", canvas, words));
    paint(penOf(canvas));
  }
}

function addLayers() {
  const talk = heads.some((head) => head.types.length + head.targets.length > 0);
  const others = talk ? ["who follows whom", "messages to one agent", "broadcasts"] : [];
  for (const layer of new Set([...allRadii.map((radius) => radius.name), ...others, "trails", "names"])) {
    const box = Object.assign(document.createElement("input"), {type: "checkbox", checked: !shown.hidden.has(layer)});
    box.onchange = () => {
      shown.hidden[box.checked ? "delete" : "add"](layer);
      drawLegend();
      redraw();
    };
    byId("layers").append(element("label", box, layer));
  }
}

/** The address names the moment, as in #tick=700&select=T2. */
function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  activate(asked.get("run") === "2" ? runs.length - 1 : 0);
  shown.selected = asked.get("select") ?? "";
  seek(parseInt(asked.get("tick") ?? "") || ends[0]);
}

function writeAddress() {
  const moment = new URLSearchParams({tick: String(shown.tick), ...shown.selected && {select: shown.selected},
    ...shown.active > 0 && {run: "2"}});
  if (location.hash !== `#${moment}`) history.replaceState(null, "", `#${moment}`);
}

/** @type {[string, string, () => void][]} A button, its key, and what they do. */
const commands = [
  ["play", " ", playOrPause],
  ["step", "ArrowRight", () => seek(shown.tick + 1)],
  ["back", "ArrowLeft", () => seek(shown.tick - 1)],
  ["next-message", ".", () => log.step(1, shown.tick, shown.chosen)],
  ["previous-message", ",", () => log.step(-1, shown.tick, shown.chosen)],
  ["next-gap", "g", () => stepToGap(1)],
  ["previous-gap", "G", () => stepToGap(-1)],
  ["fit", "f", fit],
];
commands.forEach(([id, , command]) => byId(id).addEventListener("click", command));
addEventListener("keydown", (event) => {
  const command = commands.find(([, key]) => key === event.key)?.[2];
  if (command && !event.ctrlKey && !event.metaKey && !event.altKey && !(event.target instanceof HTMLSelectElement)) {
    event.preventDefault();
    command();
  }
});
addEventListener("hashchange", followAddress);
addEventListener("resize", redraw);
["click", "keyup", "change"].forEach((kind) => addEventListener(kind, () => setTimeout(writeAddress, 200)));
byId("filters").onchange = redraw;
Object.assign(byId("scrub"), {min: ends[0], max: ends[1], oninput: () => seek(Number(byId("scrub").value))});
byId("speed").append(...[1, 2, 5, 10, 30, 60, 120, 300].map((speed) => new Option(`${speed} ticks/s`, String(speed))));
byId("speed").value = String(heads[0].captions.length > 0 ? heads[0].readingSpeed : 30);

document.title = byId("title").textContent = [...new Set(heads.map((head) => head.title))].join(" · ");
byId("caption").hidden = heads[0].captions.length === 0;
byId("why-panel").hidden = heads.every((head) => head.targets.length === 0);
byId("log-panel").hidden = heads.every((head) => head.types.length === 0);
byId("side").hidden = byId("why-panel").hidden && byId("log-panel").hidden;
byId("notes").replaceChildren(element("b", [...new Set(heads.flatMap((head) => head.leftOut))].join(" ")),
  ` Made by Antenna ${heads[0].madeBy}.`);
addLayers();
drawLegend();
followAddress();
