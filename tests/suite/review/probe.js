// Uses a report as a reader would, and leaves what it saw in the page's title.

const slider = document.querySelector("#time");
const search = document.querySelector("#search");

/** @param {HTMLInputElement} field @param {string} value */
function enter(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input"));
}

function look() {
  const jet = document.querySelector(".unit").closest("svg").querySelector(".blue:has(.flies) .unit");
  return {
    clock: document.querySelector("#clock").textContent,
    jet: jet.getAttribute("transform"),
    wrecks: document.querySelectorAll(".destroyed").length,
    lines: document.querySelectorAll("#transcript [data-at]:not([hidden])").length,
  };
}

const seen = { end: look() };
enter(slider, "65");
seen.early = look();
enter(search, "CLEARED HOT");
seen.searched = look();
document.querySelector("tr.attack").click();
seen.clicked = look();
seen.fetched = performance.getEntriesByType("resource").length;
seen.scripts = document.scripts.length;
document.title = JSON.stringify(seen);
