// The page's style sheet and script. Without the script it lacks only sorting
// and tooltips.

#include <string_view>

#include "mca/report/html/parts.h"

namespace mca::html {

std::string_view StyleSheet() {
  return R"css(
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --ink: #1b2028; --faint: #566070;
  --line: #d5d9e0; --bar: #9aa6b8; --cause: #b03f06; --good: #17703a;
  --bad: #b4232a; --link: #1a5cc0; --heat: 240 120 30;
  --input: #c9d0db; --unit: #e8a020; --execute: #2b72d8; --retire: #e6e9ee;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12151a; --card: #1b1f27; --ink: #e6e9ef; --faint: #a0aaba;
    --line: #363d4a; --bar: #66738a; --cause: #ffa060; --good: #62d48a;
    --bad: #ff8a8a; --link: #82b4ff; --heat: 215 95 15;
    --input: #525c6e; --unit: #d8981f; --execute: #5c9cf5; --retire: #2e3440;
  }
}
body {
  display: flex; flex-direction: column; gap: 16px; max-width: 1180px;
  margin: 0 auto; padding: 16px; background: var(--page); color: var(--ink);
  font: 14px/1.45 system-ui, sans-serif;
}
section {
  padding: 16px 20px; background: var(--card);
  border: 1px solid var(--line); border-radius: 8px;
}
#overview { order: -1; }
h2 { margin: 0; font-size: 17px; overflow-wrap: anywhere; }
h3 { margin: 18px 0 4px; font-size: 14px; }
p { margin: 4px 0; }
a { color: var(--link); }
code, svg text { font: 12px/1.5 ui-monospace, "DejaVu Sans Mono", monospace; }
.verdict { margin-top: 10px; font-size: 19px; }
.faint { color: var(--faint); }
.cause { color: var(--cause); }
.faster { color: var(--good); }
.slower, .error { color: var(--bad); }
.error { white-space: pre-wrap; }
.advice { margin-top: 8px; padding-left: 10px; border-left: 3px solid var(--good); }
.row { display: flex; flex-wrap: wrap; gap: 0 40px; }
.row > div { flex: 1 1 440px; min-width: 0; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 2px 12px 2px 0; text-align: left; }
th { color: var(--faint); font-weight: 500; }
.number { text-align: right; white-space: nowrap; }
.bar { width: 130px; }
.bar div { height: 10px; border-radius: 2px; background: var(--bar); }
.cause .bar div { background: var(--cause); }
.faster .bar div { background: var(--good); }
.heat td { white-space: nowrap; border-top: 1px solid var(--line); }
.heat .unit { min-width: 32px; padding: 2px 4px; text-align: center; font-size: 12px; }
.heat th { vertical-align: bottom; }
.heat th span { writing-mode: vertical-rl; transform: rotate(180deg); }
.heat th.cause { color: var(--cause); font-weight: 700; }
.heat td.unit { background: rgb(var(--heat) / calc(var(--share, 0) * .7)); }
#overview table { width: 100%; margin-top: 8px; }
#overview td { border-top: 1px solid var(--line); overflow-wrap: break-word; }
th button { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer; }
th[aria-sort=ascending] button::after { content: " \25b2"; }
th[aria-sort=descending] button::after { content: " \25bc"; }
svg { display: block; fill: var(--ink); }
svg .faint { fill: var(--faint); }
svg .grid { stroke: var(--line); }
.node rect { fill: var(--page); stroke: var(--line); }
.node.critical rect { stroke: var(--cause); stroke-width: 1.5; }
.edge { color: var(--bar); fill: currentColor; }
.edge.critical { color: var(--cause); }
.edge path { fill: none; stroke: currentColor; stroke-width: 1.5; }
.edge.critical path, .edge:hover path { stroke-width: 2.5; }
.edge.carried path { stroke-dasharray: 5 3; }
.edge text { paint-order: stroke; stroke: var(--card); stroke-width: 4; }
.step .hit { fill: transparent; }
.step:hover .hit { fill: rgb(var(--heat) / .18); }
.input { fill: var(--input); background: var(--input); }
.busy { fill: var(--unit); background: var(--unit); }
.execute { fill: var(--execute); background: var(--execute); }
.retire { fill: var(--retire); background: var(--retire); }
.key { display: inline-block; width: 10px; height: 10px; margin: 0 4px 0 12px; }
#tip {
  position: fixed; max-width: 420px; padding: 6px 10px; border-radius: 6px;
  background: var(--ink); color: var(--card); font-size: 12px;
  white-space: pre-line; pointer-events: none;
}
)css";
}

std::string_view Script() {
  return R"js(
const tip = document.getElementById("tip");
addEventListener("mousemove", event => {
  const source = event.target.closest?.("[data-tip]");
  tip.hidden = !source;
  if (!source) return;
  tip.textContent = source.dataset.tip;
  const fit = (at, size, room) => Math.max(0, Math.min(at + 14, room - size - 20)) + "px";
  tip.style.left = 0;
  tip.style.left = fit(event.clientX, tip.offsetWidth, innerWidth);
  tip.style.top = fit(event.clientY, tip.offsetHeight, innerHeight);
});
for (const head of document.querySelectorAll("#overview th")) {
  head.addEventListener("click", () => {
    const isNumber = head.classList.contains("number");
    const order = head.getAttribute("aria-sort");
    const descends = order ? order === "ascending" : isNumber;
    for (const other of head.parentNode.children) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", descends ? "descending" : "ascending");
    const body = head.closest("table").tBodies[0];
    const collator = new Intl.Collator(undefined, {numeric: true});
    const compare = isNumber ? (a, b) => a - b : collator.compare;
    const rows = [...body.rows].map(row => {
      const cell = row.cells[head.cellIndex];
      return {row, key: isNumber ? Number(cell.dataset.value ?? 0) : cell.textContent};
    });
    rows.sort((a, b) => (descends ? -1 : 1) * compare(a.key, b.key));
    body.replaceChildren();
    for (const {row} of rows) body.append(row);
  });
}
)js";
}

}  // namespace mca::html
