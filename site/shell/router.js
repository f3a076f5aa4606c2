// Addresses are #/VIEW or #/PAGE/SECTION, with ?link=… when a shared result is open.

const links = new Map([...document.querySelectorAll("nav a")].map((link) => [link.hash.slice(2), link]));

// These are about what this browser has stored, so a link has no part in them.
const OWN = ["label", "tracker"];

export function route() {
  const [, name, section, link] = location.hash.match(/^#\/([^/?]*)(?:\/([^?]*))?(?:\?link=(.*))?/s) ?? [];
  const view = links.has(name) ? name : "gap";
  return { view, section, link: OWN.includes(view) ? undefined : link, page: document.getElementById(`page-${view}`) };
}

/** Within a shared result, an anchor to another view stays with what was shared. */
export function stayWithLink(anchor) {
  const { link } = route();
  const [address] = anchor.hash.split("?");
  anchor.hash = link === undefined || OWN.includes(address.slice(2)) ? address : `${address}?link=${link}`;
}

/** Sets the navigation, the title and the boxes on show to the address. */
export function showAddress({ view, link, page }) {
  for (const [name, anchor] of links) {
    stayWithLink(anchor);
    if (name === view) anchor.setAttribute("aria-current", "page");
    else anchor.removeAttribute("aria-current");
  }
  const current = links.get(view);
  current.closest("nav").scrollLeft += current.getBoundingClientRect().left - innerWidth / 3;
  document.title = `${current.textContent} · judge-gap`;
  document.body.dataset.view = view;
  Object.assign(document.getElementById("title"), {
    textContent: current.dataset.question ?? "",
    hidden: Boolean(page),
  });
  // Labelling is blind, so the table is off screen there.
  document.getElementById("intake").hidden = Boolean(page) || link !== undefined || view === "label";
  document.getElementById("actions").hidden = view === "tracker";
  document.getElementById("rubric-box").hidden = view !== "lint";
}
