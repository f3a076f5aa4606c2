// The Rows view: its filters, its keys and its downloads. Python finds the rows and writes their HTML.
import { announce } from "./notices.js";
import { attempt, download, request } from "./requests.js";
import * as reviews from "./reviews.js";
import { route } from "./router.js";
import { origin, recall, remember, returnTo } from "./rows-trail.js";
import { markStale, stage } from "./stage.js";

const TYPING_PAUSE_MS = 150;

export function mount(element) {
  const mounted = new AbortController();
  const list = new RowList(element, mounted.signal);
  return () => {
    mounted.abort();
    if (list.asked.count && route().view === list.view) returnTo(list.asked.count);
  };
}

function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

class RowList {
  constructor(element, signal) {
    const asked = recall();
    Object.assign(this, { element, signal, asked, view: asked.count ? origin() : "rows", turn: 0 });
    element.addEventListener("click", (event) => this.click(event));
    element.addEventListener("input", ({ target }) => this.type(target));
    element.addEventListener("change", ({ target }) => {
      const { dataset, value } = target;
      if (target.closest("[data-review]")) this.recount();
      if (dataset.field) this.narrow({ [dataset.field]: JSON.parse(value) });
    });
    document.addEventListener("keydown", (event) => this.press(event), { signal });
    markStale();
    this.load(({ html }) => {
      element.innerHTML = html;
    });
  }

  find(selector) {
    return this.element.querySelector(selector);
  }

  get cards() {
    return [...this.element.querySelectorAll(".row")];
  }

  ask(task, details = {}, wanted = undefined) {
    return request("rows", { task, asked: this.asked, ...details }, { about: { view: this.view }, wanted });
  }

  /** Asks for the whole view. Only the latest reply is drawn. */
  load(draw) {
    return attempt(async () => {
      const turn = ++this.turn;
      const isLatest = () => turn === this.turn && !this.signal.aborted;
      try {
        const reply = await this.ask("page", {}, isLatest);
        if (!isLatest()) return;
        if (reply.query) remember((this.asked = { ...this.asked, query: reply.query }));
        draw(reply);
        announce(this.find(".answer")?.textContent ?? "");
      } catch (error) {
        if (isLatest()) throw error;
      } finally {
        if (isLatest()) for (const busy of [stage, this.find("#rows-list")]) busy?.removeAttribute("aria-busy");
      }
    });
  }

  narrow(parts) {
    this.asked = { ...this.asked, query: { ...this.asked.query, ...parts } };
    this.find("#rows-list").setAttribute("aria-busy", "true");
    return this.load(({ html }) => this.swap(html));
  }

  /** Brings the counts up to date after a review. The rows stay, so that none slips from under the reader. */
  recount() {
    if (this.find("#rows-list[aria-busy]")) return this.narrow({});
    return this.load(({ html }) => this.swap(html, ':not([data-part="list"])'));
  }

  /** Replaces the parts that another rendering has. The fields that are typed in are no such part. */
  swap(html, which = "") {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    const focused = document.activeElement;
    const list = this.find("#rows-list");
    const { top } = list.getBoundingClientRect();
    content.querySelector('[data-fold="reviewed"]')?.toggleAttribute("open", Boolean(this.find('[data-fold="reviewed"][open]')));
    for (const part of content.querySelectorAll(`[data-part]${which}`)) {
      const old = this.find(`[data-part="${part.dataset.part}"]`);
      if (old === list || !old.isEqualNode(part)) old.replaceWith(part);
    }
    // What grows above the rows must not move the one that is being read.
    if (list.isConnected) scrollBy(0, list.getBoundingClientRect().top - top);
    if (!focused.isConnected) {
      const counterpart = list.contains(focused) ? this.cards[0] : document.getElementById(focused.id);
      (counterpart ?? stage).focus({ preventScroll: true });
    }
  }

  type(field) {
    const form = field.closest("[data-review]");
    if (form) return reviews.save(form);
    if (!["rows-search", "rows-phrase", "rows-phrase-column"].includes(field.id)) return;
    clearTimeout(this.typing);
    this.find("#rows-list").setAttribute("aria-busy", "true");
    const [search, words, column] = ["search", "phrase", "phrase-column"].map((name) => this.find(`#rows-${name}`)?.value);
    const typed = { search: search.trim(), phrase: words?.trim() ? [[column, words.trim()]] : [] };
    this.asked = { ...this.asked, query: { ...this.asked.query, ...typed } };
    this.turn++;
    this.typing = setTimeout(() => this.signal.aborted || this.narrow({}), TYPING_PAUSE_MS);
  }

  click(event) {
    const button = event.target.closest("button, a");
    const { ask, save, moreRows, back, wrong, phrase } = button?.dataset ?? {};
    if (ask) this.narrow(JSON.parse(ask));
    if (phrase) {
      const field = this.find("#rows-phrase");
      [this.find("#rows-phrase-column").value, field.value] = JSON.parse(phrase);
      this.type(field);
    }
    if (wrong) {
      reviews.toggle(button);
      this.recount();
    }
    if (save) attempt(() => this.save(button, save));
    if (moreRows !== undefined) this.step(1, this.cards.at(-1));
    if (back !== undefined) {
      event.preventDefault();
      history.back();
    }
  }

  async save(button, form) {
    const { text } = await this.ask("save", { form });
    if (form !== "examples") return download(`rows.${form}`, text);
    await navigator.clipboard.writeText(text);
    button.dataset.label ??= button.textContent;
    button.textContent = "Copied";
    announce("Copied");
    setTimeout(() => (button.textContent = button.dataset.label), 2000);
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !this.find("#rows-list")) return;
    const card = event.target.closest(".row");
    if (event.target.matches("input, select, textarea")) {
      if (!event.target.matches(".rows input")) return;
      if (event.key === "Enter") this.step(1, card);
      if (event.key === "Escape") card?.focus({ preventScroll: true });
      return;
    }
    // A review goes only to the current row, and not once that has been scrolled away.
    const blame = (side) => event.repeat || (card && isInSight(card) && card.querySelector(`[data-wrong="${side}"]`)?.click());
    const command = {
      n: () => this.step(1, card),
      p: () => this.step(-1, card),
      j: () => blame("judge"),
      l: () => blame("label"),
      r: () => card?.querySelector(".why input")?.focus(),
      escape: () => this.find("[data-back]")?.click(),
      "/": () => this.find("#rows-search").focus(),
    }[event.key.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    command();
  }

  /** Moves the focus to the next or the previous row. Past the last one, more are fetched. */
  async step(by, from) {
    if (by > 0 && from && from === this.cards.at(-1)) await attempt(() => this.showMore());
    const { cards } = this;
    const inSight = () => cards.find((card) => card.getBoundingClientRect().bottom > 0);
    const card = from ? cards[cards.indexOf(from) + by] : inSight();
    (card ?? from)?.focus({ preventScroll: true });
    card?.scrollIntoView();
  }

  async showMore() {
    const button = this.find("#rows-list:not([aria-busy]) [data-more-rows]");
    if (!button) return;
    const { html } = await this.ask("more", { after: Number(this.cards.at(-1).dataset.row) });
    if (button.isConnected) button.outerHTML = html;
  }
}
