// A run's data. Each part is JSON, deflated, in base64, and is unpacked when it is first needed. Lengths are
// whole numbers of `unit`, from the world's low corner; colours are 0xRRGGBB.

/**
 * @typedef {{first: number, last: number, text: string}} Span
 * @typedef {{name: string, length: number, angle: number, blocked: boolean, shown: boolean}} Radius
 * @typedef {{noun: string, named: boolean, glyph: number, colour: number, radius: number, radii: Radius[]}} Group
 * @typedef {{type: number, points: number[], radius: number, colour: number, label: string}} Shape
 * @typedef {{name: string, colour: number, box: number[], columns: number, cells: string}} Field
 * @typedef {{title: string, strategy: string, colour: number, madeBy: string, first: number, last: number,
 *   warmup: number, starts: number[], unit: number, size: number[], wraps: boolean, obstacles: number[][][],
 *   names: [number, string, number | null][], types: {name: string, colour: number, broadcast: boolean}[],
 *   outcomes: string[], captions: (Span & {seconds: number})[], readingSpeed: number, counts: number[][],
 *   gauges: {name: string, plot: string, colour: number, values: (number | null)[]}[],
 *   targets: {id: number, present: number[][], gaps: Span[]}[], leftOut: string[]}} Head
 * @typedef {{id: number, group: Group, x: number, y: number, facing: number, heading: number, following: number,
 *   colour: number, size: number, inactive: boolean, covers: boolean, laden: boolean, hit: boolean}} Body
 * @typedef {{bodies: Map<number, Body>, covers: Map<number, number[]>, groups: Group[], obstacles: number,
 *   shapes: Shape[], fields: Field[]}} Frame
 * @typedef {{id: number, sent: number, type: number, from: number, to: number, outcome: string, read: number,
 *   bytes: number, answers: number, failed: boolean}} Row
 * @typedef {{frames: Frame[], rows: Row[]}} Chunk
 * @typedef {{head: string, chunks: string[], payloads: (string[] | null)[]}} Packed
 */

/** @param {string} text @returns {Promise<any>} */
export function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, place) => letters.charCodeAt(place));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** @param {number} colour @param {number} [alpha] */
export function ink(colour, alpha = 1) {
  return `rgba(${colour >> 16},${(colour >> 8) & 255},${colour & 255},${alpha})`;
}

/** @param {Span} span @param {number} tick */
export function holds(span, tick) {
  return span.first <= tick && tick <= span.last;
}

/**
 * A frame has only the parts that have changed. Ids count on from the last, and places from the agent's last.
 * @param {any[]} changes @returns {Frame[]}
 */
function framesOf(changes) {
  /** @type {Map<number, Body>} */
  const last = new Map();
  /** @type {any} */
  const parts = {};
  return changes.map((changed) => {
    Object.assign(parts, changed);
    const bodies = new Map();
    for (let i = 0, id = 0; i < parts.id.length; i++) {
      id += parts.id[i];
      const flags = parts.flags[i];
      const body = {
        id, group: parts.groups[parts.group[i]],
        x: (last.get(id)?.x ?? 0) + parts.x[i], y: (last.get(id)?.y ?? 0) + parts.y[i],
        facing: parts.facing[i] * Math.PI / 60, heading: parts.heading[i] * Math.PI / 60,
        following: parts.following[i], colour: parts.colour[i], size: parts.size[i],
        inactive: (flags & 1) > 0, covers: (flags & 2) > 0, laden: (flags & 4) > 0, hit: (flags & 8) > 0,
      };
      bodies.set(id, body);
      last.set(id, body);
    }
    const covers = new Map(parts.covers.map((/** @type {number[]} */ cover) => [cover[0], cover.slice(1)]));
    return {...parts, bodies, covers};
  });
}

export class Run {
  /** @param {Head} head @param {Packed} packed */
  constructor(head, packed) {
    this.head = head;
    this.packed = packed;
    /** @type {Map<number, Promise<Chunk>>} The most recently used comes last. */
    this.chunks = new Map();
    this.names = head.names.flatMap(([count, stem, number]) =>
      Array.from({length: count}, (_, place) => number === null ? stem : stem + (number + place)));
    let sums = [0, 0, 0, 0, 0];
    /** From the warm-up to each tick: pairs of target and tick, those covered, those exactly, bytes, followers. */
    this.totals = head.counts.map((row, place) => {
      const counted = place === 0 || head.first + place > head.warmup;
      return (sums = counted ? sums.map((sum, column) => sum + row[column]) : sums);
    }).slice(1);
  }

  /** @param {number} tick */
  nearest(tick) {
    return Math.min(Math.max(tick, this.head.first), this.head.last);
  }

  /** @param {number} tick */
  chunkAt(tick) {
    return this.head.starts.filter((start) => start <= this.nearest(tick)).length - 1;
  }

  /** @param {number} number @returns {Promise<Chunk>} */
  chunk(number) {
    const chunk = this.chunks.get(number) ?? unpack(this.packed.chunks[number]).then(
      ({frames, log}) => ({frames: framesOf(frames), rows: this.rowsOf(log, this.head.starts[number])}));
    this.chunks.delete(number);
    this.chunks.set(number, chunk);
    [...this.chunks.keys()].slice(0, -8).forEach((old) => this.chunks.delete(old));
    return chunk;
  }

  /** @param {number[][]} columns @param {number} start @returns {Row[]} */
  rowsOf([steps, ticks, type, from, to, outcomes, delay, bytes, behind], start) {
    let id = 0;
    return steps.map((step, i) => {
      const [sent, outcome] = [start + ticks[i], this.head.outcomes[outcomes[i]].replaceAll("_", " ")];
      id += step;
      return {id, sent, type: type[i], from: from[i], to: to[i], outcome, read: delay[i] < 0 ? -1 : sent + delay[i],
        bytes: bytes[i], answers: behind[i] > 0 ? id - behind[i] : -1,
        failed: !["delivered", "in flight", "unheard"].includes(outcome)};
    });
  }

  /** The tick's frame and some before it, the newest first; and the rows sent on it. @param {number} wanted */
  async moment(wanted) {
    const [tick, number] = [this.nearest(wanted), this.chunkAt(wanted)];
    const [chunk, earlier] = await Promise.all([this.chunk(number), this.chunk(Math.max(number - 1, 0))]);
    // So that play does not wait for it.
    this.chunk(Math.min(number + 1, this.head.starts.length - 1));
    const frames = [...number > 0 ? earlier.frames : [], ...chunk.frames.slice(0, tick - this.head.starts[number] + 1)];
    return {tick, frames: frames.slice(-37).reverse(), rows: chunk.rows.filter((row) => row.sent === tick)};
  }

  /** @param {Row} row @returns {Promise<string>} */
  async payloadOf(row) {
    const chunks = this.packed.payloads[row.type];
    const text = chunks?.[this.chunkAt(row.sent)];
    return !chunks ? "Its payload is not on this page." : new Map(text ? await unpack(text) : []).get(row.id) ?? "";
  }

  /** What the window's status bar says. @param {number} tick @param {Frame} frame */
  figures(tick, frame) {
    const place = tick - this.head.first;
    const [pairs, covered, exact, bytes, followers] = this.totals[place];
    const [targets, served] = this.head.counts[place + 1];
    return [
      targets > 0 && `${served} of ${targets} covered`,
      targets > 0 && pairs === 0 && `measured from tick ${this.head.warmup}`,
      pairs > 0 && `k_coverage ${(covered / pairs).toFixed(3)} · exact_k ${(exact / pairs).toFixed(3)}`,
      bytes > 0 && `${(bytes / followers).toFixed(bytes < 10 * followers ? 1 : 0)} bytes/tick`,
      targets === 0 && `${frame.bodies.size} agents`,
    ].filter(Boolean).join(" · ");
  }
}
