// Taking in tables (pasted, dropped or picked), typed counts and the rubric.
import { decode } from "./engine.js";
import { notify, withdraw } from "./notices.js";
import { continues, isJson, isOverwritten } from "./pasting.js";
import { revise } from "./revise.js";
import { change, changes, work } from "./work.js";

// Laying out a longer text in the box would take more time than analysing it.
const LONGEST_IN_BOX = 50_000;
// Far past the limit, which Python names from the size alone. Such a file is neither read nor stored.
const LARGEST_KEPT = 250e6;
// Storing a longer text would hold up the page for twice as long as making a file of it.
const LONGEST_TEXT = 10e6;
const LONGEST_EDIT = 500;
const PREVIEW_LINES = 4;
const PASTED = "pasted table";
const ABOUT_THE_JUDGE = ["judge_name", "judge_version"];
const PROSE = /\.(txt|md|markdown|prompt|j2|jinja2?|ya?ml)$/i;

const element = (id) => document.getElementById(id);
const [box, rubric, countsForm, join] = ["table", "rubric", "counts", "join"].map(element);

let joining = false; // the next table is added to the others
let overwritten = false; // what is being typed takes the place of the table in the box
let replaced; // the work that the last new table pushed out

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const fromText = (text) => ({ id: newId(), name: PASTED, text });
const fromFile = (file) => ({
  id: newId(),
  name: file.name,
  size: file.size,
  file: file.size > LARGEST_KEPT ? undefined : file,
});

/** The source that is being edited in the box, if any. */
function inBox() {
  const last = work.sources.at(-1);
  return !joining && last?.text?.length <= LONGEST_IN_BOX ? last : undefined;
}

/** Settings were about the old table, so a new one starts without them. The judge is taken to be the same. */
export function take(sources, settings = {}) {
  if (joining) return joinWith(sources);
  if (work.sources.length) replaced = { sources: work.sources, settings: work.settings };
  const judge = Object.entries(work.settings).filter(([name]) => sources.length && ABOUT_THE_JUDGE.includes(name));
  change({ sources, settings: { ...Object.fromEntries(judge), ...settings }, counts: [] });
}

/** The choices stay with the tables that they were made for. */
function joinWith(added) {
  joining = false;
  if (Object.keys(work.settings).length) revise({ how: "join", earlier: work.sources.length });
  change({ sources: [...work.sources, ...added], counts: [] });
}

/** The byte-order mark leaves no doubt about the encoding. */
const fromPaste = (text) => (text.length > LONGEST_TEXT ? fromFile(new File(["\ufeff", text], PASTED)) : fromText(text));
export const takeText = (text, settings) => take(text.trim() ? [fromPaste(text)] : [], settings);

function edit() {
  const others = work.sources.filter((source) => source !== inBox());
  const sources = box.value ? [...others, fromText(box.value)] : others;
  if (overwritten) take(sources);
  else change({ sources, settings: box.value ? work.settings : {}, counts: [] }, { isDraft: true });
}

/** Rows are added, and other lines or JSON are a new table. Less is an edit, which the input event takes care of. */
function takeWhole(event, text, evenOneLine = false) {
  overwritten = isOverwritten(box);
  const isSeveralLines = /[\r\n]/.test(text.trim());
  const isAtEnd = !box.value.slice(box.selectionStart).trim();
  const mayBeRows = text.length > 1 && box.selectionStart > 0 && (isSeveralLines || isAtEnd);
  if (inBox() && !overwritten && mayBeRows && continues(box.value, text)) {
    event.preventDefault();
    return insertRows(text);
  }
  if (!(evenOneLine || isSeveralLines || isJson(text) || text.length >= LONGEST_EDIT)) return;
  event.preventDefault();
  takeText(text);
}

function insertRows(text) {
  const [before, after] = [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)];
  const rows = text.replace(/^[\r\n]+/, "");
  const opening = before && !before.endsWith("\n") ? "\n" : "";
  const closing = after && !after.startsWith("\n") && !rows.endsWith("\n") ? "\n" : "";
  box.setRangeText(opening + rows + closing, box.selectionStart, box.selectionEnd, "end");
  edit();
}

box.addEventListener("paste", (event) => {
  const { files } = event.clipboardData;
  const text = event.clipboardData.getData("text/plain");
  if (!text && files.length) take([...files].map(fromFile));
  else if (text) takeWhole(event, text, !inBox());
});

// Dragged text and a phone keyboard's clipboard arrive with no paste event.
box.addEventListener("beforeinput", (event) => takeWhole(event, event.data ?? ""));

box.addEventListener("input", (event) => {
  if (event.inputType && inBox()) edit();
  else take(box.value ? [fromText(box.value)] : []);
});

/** While the rubric's box is on show, a file of prose is the rubric, and leaves the table alone. */
function takeFiles(files) {
  const prose = !element("rubric-box").hidden && files.find(({ name }) => PROSE.test(name));
  const tables = files.filter((file) => file !== prose);
  if (prose) takeRubric(prose);
  if (tables.length) take(tables.map(fromFile));
}

function offerPicker(button, picker, use) {
  button.onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files.length) use([...picker.files]);
    picker.value = "";
  };
}
offerPicker(element("pick"), element("files"), takeFiles);
offerPicker(element("pick-rubric"), element("rubric-file"), ([file]) => takeRubric(file));

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  if (element("intake").hidden) return;
  const files = [...event.dataTransfer.files];
  if (event.target === rubric) takeRubric(files[0]);
  else takeFiles(files);
});

async function takeRubric(file) {
  try {
    change({ rubric: await decode(file) });
    withdraw("rubric");
  } catch (error) {
    notify("rubric", error.message);
  }
}

rubric.addEventListener("input", () => rubric.value !== work.rubric && change({ rubric: rubric.value }));

countsForm.addEventListener("input", () => {
  const counts = [...new FormData(countsForm).values()].map((text) => text.trim());
  if (counts.every(Boolean)) change({ counts });
  else if (work.counts.length) change({ counts: [] });
});
countsForm.onsubmit = (event) => event.preventDefault();
element("toggle-counts").onclick = () => {
  showCounts(countsForm.hidden);
  if (countsForm.hidden) change({ counts: [] });
  else countsForm.elements.a.focus();
};

function showCounts(shown) {
  countsForm.hidden = !shown;
  element("toggle-counts").setAttribute("aria-expanded", shown);
  if (!shown) countsForm.reset();
}

join.onclick = () => {
  joining = !joining;
  draw();
  box.focus();
};
element("reset").onclick = () => change({ settings: {} });
element("clear").onclick = () => {
  joining = false;
  take([]);
  box.focus();
};
element("undo").onclick = () => {
  joining = false;
  const { sources, settings } = replaced;
  replaced = undefined;
  take(sources, settings);
};

/** `toLocaleString` would first load the browser's locale data, which holds up a paste. */
const withCommas = (whole) => String(whole).replace(/\B(?=(\d{3})+$)/g, ",");

function describe(source) {
  const item = element("source").content.cloneNode(true);
  const [amount, unit] = source.text ? [source.text.length, "characters"] : [Math.ceil(source.size / 1000), "kB"];
  item.querySelector("span").textContent = `${source.name}, ${withCommas(amount)} ${unit}`;
  const lines = source.text?.slice(0, 5000).split("\n", PREVIEW_LINES) ?? [];
  item.querySelector("pre").textContent = lines.map((line) => line.slice(0, 200)).join("\n");
  item.querySelector("button").onclick = () => {
    joining = false;
    take(work.sources.filter((other) => other !== source));
  };
  return item;
}

export function draw() {
  const edited = inBox();
  // A box reports every line break as \n, so comparing this way leaves the caret alone while typing.
  const text = edited?.text.replace(/\r\n?/g, "\n") ?? "";
  if (box.value !== text) box.value = text;
  if (rubric.value !== work.rubric) rubric.value = work.rubric;
  if (work.counts.length) {
    showCounts(true);
    work.counts.forEach((count, at) => (countsForm.elements["abcd"[at]].value = count));
  }
  const listed = work.sources.filter((source) => source !== edited);
  element("sources").replaceChildren(...listed.map(describe));
  box.rows = listed.length && !edited ? 1 : 4;
  box.dataset.hint ??= box.placeholder;
  box.placeholder = joining
    ? "Paste or drop the table to join"
    : listed.length
      ? "Paste or drop another table instead"
      : box.dataset.hint;
  join.hidden = element("clear").hidden = !work.sources.length;
  join.setAttribute("aria-pressed", joining);
  element("reset").hidden = !Object.keys(work.settings).length;
  element("undo").hidden = !replaced;
}

changes.addEventListener("change", ({ detail }) => {
  if (detail.sources) showCounts(false);
  draw();
});

changes.addEventListener("forget", () => (replaced = undefined));

// Something may have been pasted before this script arrived.
if (box.value) takeText(box.value);
