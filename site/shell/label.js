// Labelling, one row at a time. A key saves the label and shows the next row without waiting for Python,
// which hands over the rows' texts well ahead and never says what the judge thought of them.
import { announce } from "./notices.js";
import { act, attempt } from "./requests.js";
import { onLabelElsewhere, saveLabel } from "./saved-labels.js";
import { changes, work } from "./work.js";

/** These work where the desk offers pass and fail. Every other answer has its key on its button. */
const VERDICT_KEYS = { p: "pass", 1: "pass", f: "fail", 2: "fail" };
const KEYS = { s: "skip", b: "back", arrowleft: "back", n: "note" };
/** How many rows' texts are fetched at once, and how near the last of them the next fetch starts. */
const BATCH = 60;
const MARGIN = 30;

/** A level of the table's own scale is marked with "=", so that none is taken for another command. */
const answerOf = (command) => command.replace(/^=/, "");
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

export function mount(desk) {
  const mounted = new AbortController();
  attempt(async () => {
    const queue = await act("queue");
    if (!mounted.signal.aborted) new Desk(desk, queue, mounted.signal);
  });
  return () => mounted.abort();
}

class Desk {
  constructor(element, { record, plan, rows }, signal) {
    Object.assign(this, { element, record, plan, rows, signal, revisiting: false });
    this.parts = Object.fromEntries(
      [...element.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]),
    );
    const keyed = [...element.querySelectorAll("[aria-keyshortcuts]")];
    this.keys = {
      ...(element.querySelector("[data-do=pass]") && VERDICT_KEYS),
      ...Object.fromEntries(keyed.map((key) => [key.getAttribute("aria-keyshortcuts").toLowerCase(), key.dataset.do])),
      ...KEYS,
    };
    // An example's labels belong to its table, which has to be in the box for other views to see them.
    for (const link of element.querySelectorAll("a[href$=estimate], a[href$=taxonomy]")) {
      link.toggleAttribute("data-use-example", !work.sources.length);
    }
    document.addEventListener("keydown", (event) => this.press(event), { signal });
    element.addEventListener("click", (event) => this.click(event), { signal });
    element.addEventListener("change", () => this.keepRemarks(), { signal });
    signal.addEventListener("abort", () => this.keepRemarks());
    addEventListener("pagehide", () => this.keepRemarks(), { signal });
    changes.addEventListener("forget", () => (this.rows = []), { signal }); // so that no note is written back
    this.parts.list.addEventListener("toggle", () => this.showAnswered(), { signal });
    onLabelElsewhere((label) => this.adopt(label), signal);
    this.go(this.nextAfter(-1));
  }

  get row() {
    return this.rows[this.at];
  }

  click({ target, detail: clicks }) {
    const { do: command, turn } = target.closest("[data-do], [data-turn]")?.dataset ?? {};
    if (turn) {
      this.go(Number(turn));
      this.parts.card.focus();
    } else if (clicks < 2 || command === "back") this.obey(command);
    // The second click of a double click would land on a row that nobody has read.
    else if (command) this.parts.progress.textContent = `${this.progress}. A double click counts once.`;
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) return;
    if (event.target.matches("input, select, textarea")) {
      if (["Enter", "Escape"].includes(event.key)) this.parts.card.focus({ preventScroll: true });
      return;
    }
    const command = this.keys[event.key.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    this.obey(command);
  }

  obey(command) {
    this.keepRemarks();
    if (command === "back") return this.go(Math.max(0, this.at - 1));
    if (command === "revisit") {
      this.revisiting = true;
      return this.go(this.nextAfter(-1));
    }
    // A row that is not on show cannot have been read.
    if (!command || !this.row?.passages) return;
    if (command === "note") return this.parts.note.focus();
    // Skipping a row that has a label moves on by one, and keeps the label.
    if (command === "skip" && this.row.verdict && this.row.verdict !== "skip") return this.go(this.at + 1);
    this.save(answerOf(command));
    this.go(this.nextAfter(this.at));
  }

  get remarks() {
    return { note: this.parts.note.value.trim(), criterion: this.parts.criterion.value.trim() };
  }

  /** A note is saved even before its row has a label. */
  keepRemarks() {
    const { row, remarks } = this;
    if (!row || row !== this.shown) return;
    if (remarks.note !== row.note || remarks.criterion !== row.criterion) this.save(row.verdict ?? "");
  }

  save(verdict) {
    const { row, id } = this.row;
    const given = { verdict, ...this.remarks };
    Object.assign(this.row, given);
    saveLabel({ ...this.record, row, id, ...given, at: new Date().toISOString() }, this.plan);
    this.plan = undefined;
  }

  adopt({ row: key, verdict, note, criterion }) {
    const row = this.rows.find(({ row }) => row === key);
    if (!row) return;
    Object.assign(row, { verdict, note, criterion });
    if (row === this.row) this.go(verdict ? this.nextAfter(this.at) : this.at);
    else this.showProgress();
  }

  /** The next row that waits for a label, or the place past the last. */
  nextAfter(at) {
    const waits = (row, place) => !row.verdict || (this.revisiting && row.verdict === "skip" && place > at);
    const next = this.rows.findIndex(waits);
    return next < 0 ? this.rows.length : next;
  }

  go(at) {
    this.at = at < this.rows.length ? at : this.nextAfter(this.rows.length);
    if (!this.row) this.revisiting = false;
    this.show();
    this.fetchAhead();
  }

  fetchAhead() {
    if (this.fetching) return;
    const ahead = [this.row, ...this.rows.slice(Math.max(0, this.at - 3), this.at)].filter(Boolean);
    ahead.push(
      ...this.rows
        .slice(this.at + 1)
        .filter(({ verdict }) => !verdict || verdict === "skip")
        .slice(0, BATCH),
    );
    if (ahead.slice(0, MARGIN).every(({ passages }) => passages)) return;
    const wanted = ahead.filter(({ passages }) => !passages);
    attempt(async () => {
      if (this.signal.aborted) return;
      this.fetching = true;
      const [rows, inBackground] = [wanted.map(({ index }) => index), !wanted.includes(this.row)];
      const texts = await act("passages", { rows }, { inBackground }).finally(() => (this.fetching = false));
      wanted.forEach((row, at) => (row.passages = texts[at]));
      if (this.signal.aborted) return;
      if (wanted.includes(this.row)) this.show();
      this.fetchAhead();
    });
  }

  show() {
    const { row, parts } = this;
    const hadFocus = this.element.contains(document.activeElement);
    parts.card.hidden = !row?.passages;
    parts.done.hidden = Boolean(row);
    this.showProgress();
    this.shown = row?.passages && row;
    if (this.shown) this.showRow(row);
    if (hadFocus && document.activeElement.closest("[hidden]")) (row ? parts.card : parts.done).focus();
    if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
  }

  showRow({ passages, verdict, note, criterion }) {
    const { parts } = this;
    parts.passages.replaceChildren(...passages.flatMap(([name, text]) => [element("dt", name), element("dd", text)]));
    parts.turn.textContent = `Row ${this.at + 1} of ${this.rows.length}`;
    parts.note.value = note;
    parts.criterion.value = criterion;
    for (const button of parts.card.querySelectorAll("[aria-pressed]")) {
      button.setAttribute("aria-pressed", answerOf(button.dataset.do) === verdict);
    }
    announce(`${parts.turn.textContent}. ${parts.passages.innerText}`);
  }

  showProgress() {
    const { parts, rows } = this;
    const skipped = rows.filter(({ verdict }) => verdict === "skip").length;
    const labelled = rows.filter(({ verdict }) => verdict).length - skipped;
    Object.assign(parts.bar, { max: rows.length, value: labelled + skipped });
    parts.progress.textContent = this.progress = `${labelled} of ${rows.length} labelled${skipped ? `, ${skipped} skipped` : ""}`;
    parts.revisit.hidden = !skipped;
    this.showAnswered();
  }

  /** Only rows that have had their turn are listed, since labels ahead of theirs would be no fair sample. */
  showAnswered() {
    if (!this.parts.list.open) return;
    const items = this.rows.flatMap(({ verdict, note }, at) => {
      if (!verdict) return [];
      const button = element("button", `${at + 1}: ${verdict}${note ? `, ${note.slice(0, 30)}` : ""}`);
      button.dataset.turn = at;
      const item = element("li");
      item.append(button);
      return [item];
    });
    this.parts.answered.replaceChildren(...items);
  }
}
