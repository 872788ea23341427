// Draws one frame, and the keys of the legend.
import {ink} from "./run.js";

/**
 * @typedef {import("./run.js").Body} Body
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{x: number, y: number, zoom: number}} Camera Its middle, as shares of the world's sides.
 * @typedef {{camera: Camera, hidden: Set<string>, selected: string, chosen: import("./run.js").Row | null}} View
 */

export const COLOURS = {ink: 0x1f2430, faint: 0x687080, accent: 0x3b5bdb, under: 0xd55e00, exact: 0x009e73,
  over: 0xcc79a7};

/** @param {number} x @param {number} a @param {number} b */
const oval = (x, a, b) => `M${x + a} 0a${a} ${b} 0 1 0 ${-2 * a} 0a${a} ${b} 0 1 0 ${2 * a} 0z`;
const LEGS = "M.68 .62 .42 .42 .25 0 .42-.42 .68-.62M0 .78 .15 0 0-.78M-.7 .72-.28 .48 .05 0-.28-.48-.7-.72";
/** By glyph: what is filled, and what is stroked. The front is at x = 1. */
const GLYPHS = [
  [oval(0, 0.8, 0.8)],
  ["M1 0 0 1-1 0 0-1z"],
  ["M1.05 0-.85 .75-.42 0-.85-.75z"],
  ["M.9 0 .5 .22Q.62 .95-.55 1.25Q0 .7-.08 .2L-1.05 .34-.68 0-1.05-.34-.08-.2Q0-.7-.55-1.25Q.62-.95 .5-.22z"],
  ["M1 0C.7 .55 0 .45-.55 .08L-1 .42-.86 0-1-.42-.55-.08C0-.45 .7-.55 1 0z"],
  [oval(0.64, 0.22, 0.21) + oval(0.15, 0.32, 0.17) + oval(-0.55, 0.45, 0.3), LEGS],
  [oval(0.78, 0.36, 0.34) + oval(0.15, 0.32, 0.17) + oval(-0.5, 0.4, 0.27), LEGS],
  [oval(0.64, 0.22, 0.21) + oval(0.15, 0.32, 0.17) + oval(-0.7, 0.6, 0.38), LEGS],
  ["M1 .1 .72 .7 .05 .98-.66 .76-1 0-.7-.68 0-1 .74-.66z"],
].map((paths) => paths.map((path) => new Path2D(path)));

/** Clears a canvas, and lets it be drawn on in CSS pixels. @param {HTMLCanvasElement} canvas @returns {Pen} */
export function penOf(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  return pen;
}

/** @param {Pen} pen @param {number[][]} points @param {string} colour @param {number[]} [dashes] */
export function line(pen, points, colour, width = 1, dashes = []) {
  pen.beginPath();
  points.forEach(([x, y]) => pen.lineTo(x, y));
  Object.assign(pen, {strokeStyle: colour, lineWidth: width}).setLineDash(dashes);
  pen.stroke();
}

/** @param {Pen} pen @param {number[]} at @param {number} radius @param {string} colour */
export function circle(pen, [x, y], radius, colour, fill = "transparent", width = 1) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, {strokeStyle: colour, fillStyle: fill, lineWidth: width}).setLineDash([]);
  pen.fill();
  pen.stroke();
}

/** @param {Pen} pen @param {number} kind @param {number[]} at @param {number} size @param {string} colour */
export function glyph(pen, kind, [x, y], size, colour, angle = 0) {
  const [filled, stroked] = GLYPHS[kind] ?? GLYPHS[0];
  pen.save();
  pen.translate(x, y);
  pen.rotate(kind > 1 && kind < 8 ? -angle : 0);
  pen.scale(size, size);
  Object.assign(pen, {fillStyle: colour, strokeStyle: colour, lineWidth: 0.1}).setLineDash([]);
  pen.fill(filled);
  if (stroked) pen.stroke(stroked);
  pen.restore();
}

/** A ring of K arcs, as many of them bold as there are followers. It returns its colour.
 * @param {Pen} pen @param {number[]} at @param {number} radius @param {number[]} cover */
export function coverRing(pen, at, radius, [k, covering]) {
  const colour = ink(covering < k ? COLOURS.under : covering > k ? COLOURS.over : COLOURS.exact);
  const arcs = Math.min(k, 12);
  const [span, gap] = [2 * Math.PI / arcs, arcs > 1 ? Math.min(0.22, 1 / arcs) : 0];
  for (let arc = 0; arc < arcs; arc++) {
    pen.beginPath();
    pen.arc(at[0], at[1], radius, arc * span + gap - Math.PI / 2, (arc + 1) * span - gap - Math.PI / 2);
    Object.assign(pen, {strokeStyle: colour, lineWidth: arc + 1 <= covering * arcs / k ? radius * 0.23 : 1});
    pen.setLineDash([]);
    pen.stroke();
  }
  if (covering > k) circle(pen, at, radius * 1.3, colour);
  return colour;
}

/** @param {Pen} pen @param {number[]} tip @param {number[]} from @param {number} size @param {string} colour */
export function arrowHead(pen, [x, y], from, size, colour) {
  const angle = Math.atan2(y - from[1], x - from[0]);
  pen.beginPath();
  pen.moveTo(x, y);
  [-0.4, 0.4].forEach((side) => pen.lineTo(x - size * Math.cos(angle + side), y - size * Math.sin(angle + side)));
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {Pen} pen @param {number[]} at @param {number} size @param {string} colour */
function cross(pen, [x, y], size, colour) {
  [-size, size].forEach((slant) => line(pen, [[x - size, y - slant], [x + size, y + slant]], colour, 1.5));
}

/** @param {number[]} numbers x and y in turn */
function pointsOf(numbers) {
  return Array.from({length: numbers.length / 2}, (_, place) => numbers.slice(2 * place, 2 * place + 2));
}

/** @param {number[]} from @param {number[]} to @param {number} share */
function between(from, to, share) {
  return from.map((start, axis) => start + (to[axis] - start) * share);
}

/** @type {WeakMap<import("./run.js").Field, HTMLCanvasElement>} */
const fieldImages = new WeakMap();

/** @param {import("./run.js").Field} field */
function imageOf(field) {
  const canvas = fieldImages.get(field) ?? document.createElement("canvas");
  if (!fieldImages.has(field) && field.cells) {
    const image = new ImageData(canvas.width = field.columns, canvas.height = field.cells.length / field.columns);
    const colour = [field.colour >> 16, (field.colour >> 8) & 255, field.colour & 255];
    [...field.cells].forEach((digit, cell) => image.data.set([...colour, 12 * parseInt(digit, 16)], 4 * cell));
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    fieldImages.set(field, canvas);
  }
  return canvas;
}

export class World {
  /** @param {import("./run.js").Run} run @param {HTMLCanvasElement} canvas */
  constructor(run, canvas) {
    this.run = run;
    this.canvas = canvas;
    this.pen = penOf(canvas);
    this.scale = 1;
    this.origin = [0, 0];
    this.marker = 7;
    /** @type {number[][]} Boxes that labels keep clear of. */
    this.taken = [];
    /** @type {{body: Body, at: number[], size: number}[]} */
    this.sprites = [];
    this.outlines = run.head.obstacles.map((rings) => new Path2D(rings.map((ring) => `M${ring.join(" ")}z`).join("")));
    /** Each is x, y, its run along both, and its obstacle. */
    this.sides = run.head.obstacles.flatMap((rings, obstacle) => rings.map(pointsOf).flatMap((ring) =>
      ring.map(([x, y], i) => [x, y, (ring[i + 1] ?? ring[0])[0] - x, (ring[i + 1] ?? ring[0])[1] - y, obstacle])));
  }

  /** @param {number[]} point */
  pixel([x, y]) {
    return [this.origin[0] + x * this.scale, this.origin[1] - y * this.scale];
  }

  /** The pixels of the shortest line between two, which on a torus may run past an edge.
   * @param {Body} from @param {Body} to */
  span(from, to) {
    const {size, wraps} = this.run.head;
    const [x, y] = [to.x - from.x, to.y - from.y].map((offset, axis) =>
      offset - (wraps ? size[axis] * Math.round(offset / size[axis]) : 0));
    return [this.pixel([from.x, from.y]), this.pixel([from.x + x, from.y + y])];
  }

  /** @param {Awaited<ReturnType<import("./run.js").Run["moment"]>>} moment @param {View} view */
  draw({frames, rows}, view) {
    const [frame, pen] = [frames[0], this.pen = penOf(this.canvas)];
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const [across, up] = this.run.head.size;
    const shows = (/** @type {string} */ layer) => !view.hidden.has(layer);
    this.scale = Math.min((width - 8) / across, (height - 8) / up) * view.camera.zoom;
    this.origin = [width / 2 - view.camera.x * across * this.scale, height / 2 + view.camera.y * up * this.scale];
    this.marker = Math.min(Math.max(0.24 * this.scale * Math.sqrt(across * up / frame.bodies.size), 1),
      width < 500 ? 6 : 7.5);
    this.sprites = [...frame.bodies.values()].map((body) => ({body, at: this.pixel([body.x, body.y]),
      size: body.group.radius * this.scale >= 2.5 ? body.group.radius * this.scale : body.size === 0 ? this.marker :
        Math.max(body.size * this.scale, Math.min(this.marker, body.group.glyph === 8 ? 1.5 : 6))}));
    const named = this.sprites.filter(({body}) => body.group.named);
    this.taken = named.length > 60 ? [] : named.map(({at: [x, y], size}) => [x - size / 2, y - size / 2, size, size]);

    pen.save();
    this.drawGround(frame, view);
    if (shows("trails") && frame.bodies.size <= 300) this.drawTrails(frames);
    frame.shapes.forEach((shape) => this.drawShape(shape));
    for (const {body} of shows("who follows whom") ? this.sprites : []) {
      const target = frame.bodies.get(body.following);
      if (target) line(pen, this.span(body, target), ink(COLOURS.ink, 0.5), 1.2, body.covers ? [] : [5, 3]);
    }
    if (!this.run.head.wraps) pen.restore();
    const labels = this.drawMessages(frame, rows.filter((row) => row.id === view.chosen?.id ||
      shows(this.run.head.types[row.type].broadcast ? "broadcasts" : "messages to one agent")), view);
    this.drawBodies(frame, view);
    pen.restore();
    frame.shapes.slice(0, 40).filter((shape) => shape.label).forEach((shape) =>
      this.label(this.pixel(shape.points), shape.radius * this.scale * 0.7, shape.label, COLOURS.ink, true));
    for (const {body, at, size} of named.sort((one, other) => one.body.group.glyph - other.body.group.glyph)) {
      const [name, isTarget] = [this.run.names[body.id], frame.covers.has(body.id)];
      if (name === view.selected || (shows("names") && named.length <= 60)) {
        this.label(at, size * (isTarget ? 1.5 : 0.8), name, isTarget ? COLOURS.ink : COLOURS.faint,
          name === view.selected);
      }
    }
    labels.forEach(({at, text, colour}) => this.label(at, 2, text, colour, true));
    this.drawScaleBar();
  }

  /** Leaves the pen clipped to the world. @param {import("./run.js").Frame} frame @param {View} view */
  drawGround(frame, view) {
    const {pen, scale, run: {head}} = this;
    const edge = new Path2D();
    edge.rect(this.origin[0], this.origin[1], head.size[0] * scale, -head.size[1] * scale);
    Object.assign(pen, {fillStyle: "#fff", strokeStyle: "#b7bdc8", lineWidth: 2}).setLineDash(head.wraps ? [4, 3] : []);
    pen.stroke(edge);
    pen.fill(edge);
    pen.clip(edge);
    const inWorld = (/** @type {() => void} */ paint) => {
      pen.save();
      pen.transform(scale, 0, 0, -scale, this.origin[0], this.origin[1]);
      paint();
      pen.restore();
    };
    inWorld(() => frame.fields.forEach((field) => {
      const [x0, y0, x1, y1] = field.box;
      pen.drawImage(imageOf(field), x0, y0, x1 - x0, y1 - y0);
    }));
    for (const {body} of this.sprites) {
      const selected = this.run.names[body.id] === view.selected;
      body.group.radii.forEach((radius, place) => {
        if (selected || !view.hidden.has(radius.name)) {
          const outline = this.reachOf(body, radius, frame.obstacles);
          line(pen, outline, ink(body.group.colour, selected ? 0.7 : 0.25), 1, place > 0 ? [5, 4] : []);
          pen.fillStyle = ink(body.group.colour, place > 0 ? 0 : selected ? 0.06 : 0.025);
          pen.fill();
        }
      });
    }
    inWorld(() => this.outlines.slice(0, frame.obstacles).forEach((outline) => {
      Object.assign(pen, {fillStyle: "#b7bdc8", strokeStyle: "#687080", lineWidth: 1 / scale}).setLineDash([]);
      pen.fill(outline, "evenodd");
      pen.stroke(outline);
    }));
  }

  /** The pixels round what it reaches. @param {Body} body @param {import("./run.js").Radius} radius
   * @param {number} obstacles */
  reachOf(body, {length, angle, blocked}, obstacles) {
    const near = !blocked ? [] : this.sides.filter(([x, y, dx, dy, obstacle]) => obstacle < obstacles &&
      Math.abs(x + dx / 2 - body.x) < length + Math.abs(dx) && Math.abs(y + dy / 2 - body.y) < length + Math.abs(dy));
    const [sweep, steps] = [Math.min(angle, 360) * Math.PI / 180, near.length > 0 ? 360 : 90];
    const rim = Array.from({length: steps + 1}, (_, step) => {
      const turn = (angle < 360 ? body.facing : 0) + sweep * (step / steps - 0.5);
      const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
      let reach = length;
      for (const [x, y, dx, dy] of near) {
        const across = cos * dy - sin * dx;
        const distance = ((x - body.x) * dy - (y - body.y) * dx) / across;
        const along = ((x - body.x) * sin - (y - body.y) * cos) / across;
        if (distance >= 0 && distance < reach && along >= 0 && along <= 1) reach = distance;
      }
      return this.pixel([body.x + cos * reach, body.y + sin * reach]);
    });
    return angle < 360 ? [this.pixel([body.x, body.y]), ...rim, this.pixel([body.x, body.y])] : rim;
  }

  /** @param {import("./run.js").Frame[]} frames */
  drawTrails(frames) {
    for (const {body} of this.sprites) {
      for (let age = 0; age + 1 < frames.length; age += 4) {
        const past = frames.slice(age, age + 5).flatMap((frame) => frame.bodies.get(body.id) ?? []);
        line(this.pen, past.map((earlier) => this.span(past[0], earlier)[1]), ink(body.colour, 0.4 - age / 100), 1.5);
      }
    }
  }

  /** @param {import("./run.js").Shape} shape */
  drawShape({type, points, radius, colour}) {
    const pixels = pointsOf(points).map((point) => this.pixel(point));
    if (pixels.length === 0) return;
    if (type <= 1) line(this.pen, pixels, ink(colour, 0.9), 1.5);
    if (type === 1 && pixels.length > 1) arrowHead(this.pen, pixels[pixels.length - 1], pixels[0], 8, ink(colour));
    if (type === 2 || type === 3) {
      circle(this.pen, pixels[0], Math.max(radius * this.scale, 2), ink(colour), ink(colour, type === 3 ? 0.35 : 0));
    }
    if (type >= 4) cross(this.pen, pixels[0], 4.5, ink(colour));
  }

  /** Returns the arrows' labels. @param {import("./run.js").Frame} frame @param {import("./run.js").Row[]} rows
   * @param {View} view */
  drawMessages(frame, rows, {chosen}) {
    const labels = new Map();
    for (const row of rows.slice(0, 3000)) {
      const [sender, recipient] = [frame.bodies.get(row.from), frame.bodies.get(row.to)];
      if (!sender || !recipient) continue;
      const {name, colour, broadcast} = this.run.head.types[row.type];
      const [from, to] = this.span(sender, recipient);
      const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
      const isChosen = row.id === chosen?.id && row.to === chosen.to;
      // Gossip is background.
      const faint = broadcast && !isChosen;
      // A message bows to its left, so that an answer lies beside its question.
      const bow = faint ? 0 : Math.min(Math.max(length * 0.2, 20), 40) / length;
      const bend = between(from, to, 0.5).map((half, axis) => half + (axis ? from[0] - to[0] : to[1] - from[1]) * bow);
      const short = Math.min(0.3, this.marker * 1.6 / length);
      const [first, last] = [short * 0.6, faint && row.failed ? 0.6 : 1 - short];
      const path = Array.from({length: faint ? 2 : 13}, (_, step) => first + (last - first) * step / (faint ? 1 : 12))
        .map((share) => between(between(from, bend, share), between(bend, to, share), share));
      const [end, shade] = [path[path.length - 1], ink(colour, faint ? Math.min(0.12 + 4 / rows.length, 0.7) : 1)];
      if (isChosen) line(this.pen, path, ink(COLOURS.accent, 0.25), 8);
      line(this.pen, path, shade, isChosen ? 2.6 : faint ? 1 : 1.5);
      if (row.failed) cross(this.pen, end, 3, ink(colour));
      else arrowHead(this.pen, end, path[path.length - 2], faint ? 5 : 9, shade);
      if (isChosen || (rows.length <= 12 && !chosen)) {
        const text = row.failed && !faint ? `${name}: ${row.outcome}` : name;
        labels.set(faint ? name : row.id, {at: faint ? bend : path[6], text, colour});
      }
    }
    return [...labels.values()];
  }

  /** @param {import("./run.js").Frame} frame @param {View} view */
  drawBodies(frame, view) {
    const storey = (/** @type {Body} */ body) => frame.covers.has(body.id) ? 2 : body.group.glyph === 8 ? 0 : 1;
    for (const {body, at, size} of this.sprites.sort((one, other) => storey(one.body) - storey(other.body))) {
      const cover = frame.covers.get(body.id);
      const colour = cover ? coverRing(this.pen, at, size * 1.65, cover) : ink(body.colour, body.inactive ? 0.3 : 1);
      const ahead = (/** @type {number} */ angle, /** @type {number} */ distance) =>
        [at[0] + Math.cos(angle) * distance, at[1] - Math.sin(angle) * distance];
      if (body.group.radius * this.scale >= 2.5) {
        circle(this.pen, at, size, colour, cover ? "#fff8" : ink(body.colour, 0.3));
        line(this.pen, [at, ahead(body.heading, size)], colour, 2);
      } else {
        glyph(this.pen, body.group.glyph, at, cover ? size * 0.8 : size, colour, body.facing);
      }
      if (body.laden) glyph(this.pen, 8, ahead(body.facing, size * 1.2), size * 0.42, ink(COLOURS.exact));
      if (body.hit) circle(this.pen, at, size + 3, ink(COLOURS.under), "transparent", 1.5);
      if (this.run.names[body.id] === view.selected) {
        circle(this.pen, at, size * (cover ? 2.2 : 1.3) + 4, ink(COLOURS.accent), ink(COLOURS.accent, 0.08), 1.5);
      }
    }
  }

  /** Unless it is `needed`, it is left out where it would hide something.
   * @param {number[]} at @param {number} off @param {string} text @param {number} colour @param {boolean} needed */
  label([x, y], off, text, colour, needed) {
    const [width, height] = [this.pen.measureText(text).width + 6, 15];
    const places = [[x + off, y - off - height], [x + off, y + off], [x - off - width, y - off - height],
      [x - off - width, y + off]];
    const place = places.find(([left, top]) => left >= 0 && top >= 0 && left + width <= this.canvas.clientWidth &&
      !this.taken.some(([a, b, w, h]) => left < a + w && a < left + width && top < b + h && b < top + height)) ??
      (needed ? places[0] : null);
    if (!place) return;
    this.taken.push([...place, width, height]);
    this.pen.fillStyle = needed ? "#fffd" : "transparent";
    this.pen.fillRect(place[0], place[1], width, height);
    this.pen.fillStyle = ink(colour);
    this.pen.fillText(text, place[0] + 3, place[1] + 8);
  }

  drawScaleBar() {
    const rough = 70 / this.scale * this.run.head.unit;
    const power = 10 ** Math.floor(Math.log10(rough));
    const length = power * (rough < 2 * power ? 1 : rough < 5 * power ? 2 : 5);
    const [x, y] = [Math.max(this.origin[0], 0) + 10, Math.min(this.origin[1], this.canvas.clientHeight) - 9];
    const right = x + length / rough * 70;
    line(this.pen, [[x, y - 4], [x, y], [right, y], [right, y - 4]], ink(COLOURS.faint));
    this.pen.fillStyle = ink(COLOURS.faint);
    this.pen.fillText(String(Number(length.toPrecision(2))), x + 5, y - 8);
  }

  /** The name of the agent at a pixel, or "". @param {number} x @param {number} y */
  agentAt(x, y) {
    const distance = (/** @type {{at: number[]}} */ {at}) => Math.hypot(at[0] - x, at[1] - y);
    const [nearest] = [...this.sprites].sort((one, other) => distance(one) - distance(other));
    return nearest && distance(nearest) < nearest.size + 14 ? this.run.names[nearest.body.id] : "";
  }
}

/**
 * By its words, how to draw each key of the legend about (11, 10).
 * @param {import("./run.js").Head} head @param {import("./run.js").Frame} frame @param {Set<string>} hidden
 */
export function legendOf(head, frame, hidden) {
  /** @type {Map<string, (pen: Pen) => void>} */
  const keys = new Map();
  const at = [11, 10];
  const ends = [[2, 10], [20, 10]];
  for (const [covering, words] of head.targets.length > 0 ? ["target under K", "at K", "over K"].entries() : []) {
    keys.set(words, (pen) => glyph(pen, 1, at, 3.5, coverRing(pen, at, 6.5, [2, covering + 1])));
  }
  for (const {noun, glyph: kind, colour, radii} of frame.groups) {
    const mixed = frame.groups.some((other) => other.noun === noun && other.colour !== colour) || colour === 0x888888;
    if (noun !== "target") keys.set(noun, (pen) => glyph(pen, kind, at, 6.5, ink(mixed ? COLOURS.ink : colour)));
    radii.filter(({name}) => !hidden.has(name)).forEach(({name}, place) =>
      keys.set(name, (pen) => circle(pen, at, 7, ink(colour, 0.7), ink(colour, place > 0 ? 0 : 0.1))));
  }
  if (head.targets.length > 0) {
    keys.set("covers", (pen) => line(pen, ends, ink(COLOURS.faint), 1.4));
    keys.set("seeks", (pen) => line(pen, ends, ink(COLOURS.faint), 1.4, [5, 3]));
  }
  head.types.slice(0, 12).forEach(({name, colour}) => keys.set(name, (pen) => {
    line(pen, [ends[0], [15, 10]], ink(colour), 1.4);
    arrowHead(pen, ends[1], at, 8, ink(colour));
  }));
  frame.fields.forEach(({name, colour}) => keys.set(name, (pen) => line(pen, ends, ink(colour, 0.55), 10)));
  return keys;
}
