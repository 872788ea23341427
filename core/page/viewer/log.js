// The message log: a row for each message and recipient.
import {ink} from "./run.js";

/** @typedef {import("./run.js").Row} Row */

/** Users' words only ever become text. @param {string} tag @param {(Node | string)[]} children */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @param {Row} one @param {Row} other */
function order(one, other) {
  return one.id - other.id || one.to - other.to;
}

export class Log {
  /** @param {import("./run.js").Run} run @param {(row: Row) => void} choose */
  constructor(run, choose) {
    this.run = run;
    this.choose = choose;
    const fill = (/** @type {string} */ id, /** @type {string} */ any, /** @type {string[]} */ words) =>
      byId(id).replaceChildren(new Option(any, ""), ...words.map((word) => new Option(word)));
    fill("agent", "Any agent", run.names.slice(0, 2000));
    fill("type", "Any type", run.head.types.map(({name}) => name));
    fill("outcome", "Any outcome", run.head.outcomes.map((outcome) => outcome.replaceAll("_", " ")));
  }

  /** The rows of one chunk that pass the filters. @param {number} chunk */
  async passing(chunk) {
    const {head, names} = this.run;
    const [agent, type, outcome] = ["agent", "type", "outcome"].map((id) => byId(id).value);
    return (await this.run.chunk(chunk)).rows.filter((row) =>
      (!agent || names[row.from] === agent || names[row.to] === agent) &&
      (!type || head.types[row.type].name === type) && (!outcome || row.outcome === outcome));
  }

  /** Chooses the next row, or the one before. @param {number} way 1 or -1 @param {number} tick
   * @param {Row | null} chosen */
  async step(way, tick, chosen) {
    const isBeyond = (/** @type {Row} */ row) => chosen ? way * order(row, chosen) > 0 : way * (row.sent - tick) >= 0;
    for (let chunk = this.run.chunkAt(tick); chunk in this.run.head.starts; chunk += way) {
      const row = (await this.passing(chunk)).filter(isBeyond).at(way > 0 ? 0 : -1);
      if (row) return this.choose(row);
    }
    byId("details").textContent = `No ${way > 0 ? "later" : "earlier"} message passes the filters.`;
  }

  /** Lists the rows round the chosen one, or else round the tick. @param {number} tick @param {Row | null} chosen */
  async show(tick, chosen) {
    const {head, names} = this.run;
    const chunks = [-1, 0, 1].map((offset) => this.run.chunkAt(tick) + offset).filter((chunk) => chunk in head.starts);
    const rows = (await Promise.all(chunks.map((chunk) => this.passing(chunk)))).flat();
    const place = rows.filter((row) => chosen ? order(row, chosen) < 0 : row.sent < tick).length;
    const first = Math.max(place - 3, 0);
    byId("rows").replaceChildren(...rows.slice(first, first + 60).map((row) => {
      const dot = element("i");
      dot.style.background = ink(head.types[row.type].colour);
      const cells = [[String(row.sent)], [dot, head.types[row.type].name], [names[row.from]], [names[row.to] ?? ""],
        [row.read >= 0 ? `read at ${row.read}` : row.outcome]];
      const tr = element("tr", ...cells.map((cell) => element("td", ...cell)));
      tr.classList.toggle("now", row.sent === tick);
      tr.classList.toggle("failed", row.failed);
      tr.classList.toggle("chosen", chosen !== null && order(row, chosen) === 0);
      tr.onclick = () => this.choose(row);
      return tr;
    }));
    byId("log").scrollTop = 0;
    byId("details").textContent = !chosen ? "Choose a message to read it." :
      `#${chosen.id} ${head.types[chosen.type].name}, ${names[chosen.from]} → ${names[chosen.to] ?? "no one"}: ` +
      `${chosen.outcome}, ${chosen.bytes} bytes${chosen.answers >= 0 ? `, answers #${chosen.answers}` : ""}\n` +
      (await this.run.payloadOf(chosen)).replaceAll("},{", "},\n{");
  }
}
