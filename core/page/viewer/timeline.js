// A run at a glance: its coverage and each target's gaps; or, with no targets, its first plot.
import {ink} from "./run.js";
import {COLOURS, line, penOf} from "./world.js";

const MARGIN = 78;
const CHART = 36;

export class Timeline {
  /** @param {import("./run.js").Run} run @param {number[]} ticks The first and last of the whole page.
   * @param {HTMLCanvasElement} canvas @param {number} room For the targets' rows, in pixels. */
  constructor(run, ticks, canvas, room) {
    this.run = run;
    this.ticks = ticks;
    this.canvas = canvas;
    this.rowHeight = Math.min(15, room / Math.max(run.head.targets.length, 1));
    const plots = run.head.gauges.filter(({plot}) => plot);
    this.gauges = run.head.targets.length > 0 ? [] : plots.filter(({plot}) => plot === plots[0].plot);
    this.chart = this.gauges.length > 0 ? 2 * CHART : CHART;
    canvas.style.height = `${this.chart + 26 + this.rowHeight * run.head.targets.length}px`;
    /** All but the cursor, which is drawn anew only when the width changes. */
    this.still = document.createElement("canvas");
  }

  /** @param {number} tick */
  xOf(tick) {
    const [first, last] = this.ticks;
    return MARGIN + (tick - first) / (last + 1 - first) * (this.canvas.clientWidth - MARGIN - 12);
  }

  /** The tick at a pixel, and the name of the target whose row that is. @param {number} x @param {number} y */
  pick(x, y) {
    const target = this.run.head.targets[Math.floor((y - this.chart - 22) / this.rowHeight)];
    const tick = this.ticks[0] + Math.floor((x - MARGIN) / (this.xOf(this.ticks[0] + 1) - MARGIN));
    // A short gap is thinner than a finger.
    const gap = target?.gaps.find(({first, last}) => this.xOf(first) - 3 < x && x < this.xOf(last + 1) + 3);
    return {tick: gap ? Math.min(Math.max(tick, gap.first), gap.last) : tick, name: this.run.names[target?.id]};
  }

  /** @param {number} tick */
  draw(tick) {
    const pen = penOf(this.canvas);
    if (this.still.width !== this.canvas.width) {
      this.drawStill(pen);
      Object.assign(this.still, {width: this.canvas.width, height: this.canvas.height});
      this.still.getContext("2d")?.drawImage(this.canvas, 0, 0);
    } else {
      pen.drawImage(this.still, 0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    }
    const x = this.xOf(tick + 0.5);
    line(pen, [[x, 17], [x, this.canvas.clientHeight]], ink(COLOURS.accent), 1.5);
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawStill(pen) {
    const {head, names} = this.run;
    const write = (/** @type {string} */ text, /** @type {number} */ x, /** @type {number} */ y,
      /** @type {CanvasTextAlign} */ textAlign) =>
      Object.assign(pen, {fillStyle: ink(COLOURS.faint), textAlign}).fillText(text, x, y, MARGIN - 6);
    const bar = (/** @type {number[]} */ [first, last], /** @type {number} */ top, /** @type {number} */ height,
      /** @type {string} */ fillStyle) => {
      const [left, right] = [Math.max(first, head.first), Math.min(last, head.last) + 1].map((end) => this.xOf(end));
      if (left < right) Object.assign(pen, {fillStyle}).fillRect(left, top, Math.max(right - left, 1), height);
    };
    const rough = (this.ticks[1] - this.ticks[0]) / this.canvas.clientWidth * 110;
    const step = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(Math.max(rough, 1))))
      .find((size) => size >= rough) ?? 1;
    for (let tick = Math.ceil(this.ticks[0] / step) * step; tick <= this.ticks[1]; tick += step) {
      write(String(tick), this.xOf(tick + 0.5), 10, "center");
    }
    write(head.targets.length > 0 ? "Coverage" : this.gauges[0]?.plot ?? "", MARGIN - 6, 37, "right");
    const most = this.gauges.flatMap(({values}) => values).reduce((a, b) => Math.max(a ?? 0, b ?? 0), 0) || 1;
    const heightOf = (/** @type {number} */ share) => 19 + this.chart * (1 - Math.max(share, 0));
    this.gauges.forEach(({values, colour}) => line(pen, values.flatMap((value, place) =>
      value === null ? [] : [[this.xOf(head.first + place + 0.5), heightOf(value / most)]]), ink(colour), 1.3));
    if (head.targets.length === 0) return;
    const shares = head.counts.slice(1).flatMap(([pairs, covered], place) =>
      [0, 1].map((end) => [this.xOf(head.first + place + end), heightOf(pairs > 0 ? covered / pairs : 0)]));
    line(pen, [[this.xOf(head.first), heightOf(0)], ...shares, [this.xOf(head.last + 1), heightOf(0)]], "transparent");
    Object.assign(pen, {fillStyle: "#b3e2d5"}).fill();
    line(pen, shares, ink(COLOURS.exact));
    head.targets.forEach(({id, present, gaps}, row) => {
      const [top, height] = [this.chart + 22 + (row + 0.15) * this.rowHeight, this.rowHeight * 0.7];
      if (this.rowHeight >= 11) write(names[id], MARGIN - 6, top + height / 2, "right");
      present.forEach((ticks) => bar(ticks, top, height, "#b3e2d5"));
      gaps.forEach(({first, last}) => bar([first, last], top, height, ink(COLOURS.under)));
    });
    bar([head.first, head.warmup - 1], 18, this.canvas.clientHeight, "#f1f2f4dd");
  }
}
