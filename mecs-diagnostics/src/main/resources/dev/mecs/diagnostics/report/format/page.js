"use strict";
const SMALLEST_LEGIBLE = 0.6;
const LARGEST_FIT = 1.4;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const search = document.querySelector("input[type=search]");
const matches = (name) => name.toLowerCase().includes(search.value.trim().toLowerCase());

/** Scrolls the graph, but not the page, to put a card in the middle. */
function reveal(canvas, card) {
  if (!card) return;
  const [box, frame] = [card, canvas].map((element) => element.getBoundingClientRect());
  canvas.scrollBy(box.x - frame.x - (frame.width - box.width) / 2, box.y - frame.y - (frame.height - box.height) / 2);
}

function enableZoom(figure, canvas, svg) {
  const { width, height } = svg.viewBox.baseVal;
  let scale = 1;
  const zoom = (next) => {
    const x = (canvas.scrollLeft + canvas.clientWidth / 2) / canvas.scrollWidth;
    const y = (canvas.scrollTop + canvas.clientHeight / 2) / canvas.scrollHeight;
    scale = Math.min(3, next);
    svg.style.width = `${width * scale}px`;
    canvas.scrollTo(x * canvas.scrollWidth - canvas.clientWidth / 2, y * canvas.scrollHeight - canvas.clientHeight / 2);
  };
  const fitWidth = () => (canvas.clientWidth - 1) / width;
  const fit = () => Math.min(LARGEST_FIT, fitWidth(), (0.8 * innerHeight - 1) / height);
  const steps = { in: () => scale * 1.4, out: () => Math.max(scale / 1.4, fit() / 2), fit };
  for (const button of all("button", figure)) {
    button.addEventListener("click", () => zoom(steps[button.dataset.zoom]()));
  }
  figure.querySelector(".zoom").hidden = false;
  // A little smaller is better than scrolling sideways for the last column.
  const smallest = fitWidth() > 0.8 * SMALLEST_LEGIBLE ? Math.min(fitWidth(), SMALLEST_LEGIBLE) : SMALLEST_LEGIBLE;
  zoom(Math.max(smallest, fit()));
  canvas.scrollTo(0, 0);
  reveal(canvas, svg.querySelector(".system:is(.conflict, .cycle)") ?? svg.querySelector(".system"));
}

function enableDragging(canvas) {
  let dragged = 0;
  canvas.addEventListener("pointerdown", () => (dragged = 0));
  canvas.addEventListener("pointermove", (event) => {
    if (event.buttons === 1 && event.pointerType === "mouse" && event.target !== canvas) {
      dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
      canvas.scrollBy(-event.movementX, -event.movementY);
    }
  });
  // The click that ends a drag selects nothing.
  canvas.addEventListener("click", (event) => dragged > 4 && event.stopPropagation(), true);
}

/** A copy of the table of methods, with only this system's. */
function methodsOf(game, system) {
  const source = game.querySelector(".group .methods");
  const table = source.cloneNode(false);
  table.append(source.tHead.cloneNode(true));
  const body = table.createTBody();
  for (const row of [...source.tBodies[0].rows].filter((row) => row.dataset.system === system)) {
    body.insertRow().append(...row.cloneNode(true).children);
  }
  return table;
}

function enableSelection(figure, canvas, svg) {
  const cards = all(".system", svg);
  const links = all(".link", svg);
  let selected = null;
  const select = (card) => {
    selected = card === selected ? null : card;
    const id = selected?.dataset.system;
    const near = new Set([id]);
    for (const link of links) {
      const { from, to } = link.dataset;
      if (link.classList.toggle("lit", from === id || to === id)) near.add(from).add(to);
    }
    const searching = !selected && search.value.trim() !== "";
    for (const each of cards) {
      const found = searching && matches(each.querySelector("title").textContent);
      each.classList.toggle("lit", found || near.has(each.dataset.system));
      each.setAttribute("aria-pressed", each.classList.toggle("selected", each === selected));
    }
    svg.classList.toggle("focused", searching || selected !== null);
    figure.querySelector(".selection").replaceChildren(...(selected ? [methodsOf(figure.closest(".game"), id)] : []));
  };
  for (const card of cards) {
    card.setAttribute("tabindex", "0");
    card.setAttribute("role", "button");
  }
  canvas.addEventListener("click", (event) => select(event.target.closest(".system")));
  canvas.addEventListener("keydown", (event) => {
    if (["Enter", " ", "Escape"].includes(event.key)) {
      event.preventDefault();
      select(event.key === "Escape" ? null : event.target.closest(".system"));
    }
  });
  search.addEventListener("input", () => {
    select(null);
    reveal(canvas, svg.querySelector(".system.lit"));
  });
}

for (const figure of all("figure")) {
  const canvas = figure.querySelector(".canvas");
  const svg = canvas.querySelector("svg");
  enableZoom(figure, canvas, svg);
  enableDragging(canvas);
  enableSelection(figure, canvas, svg);
}

search.hidden = false;
search.addEventListener("input", () => {
  for (const item of all("[data-name]")) item.hidden = !matches(item.dataset.name);
  for (const group of all(".group")) group.hidden = !group.querySelector("[data-name]:not([hidden])");
});
// A link may lead to something that the search has hidden.
document.addEventListener("click", (event) => {
  if (search.value && event.target.closest("a")) {
    search.value = "";
    search.dispatchEvent(new Event("input"));
  }
});
