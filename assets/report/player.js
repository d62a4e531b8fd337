// Moves a debrief's maps and timeline to the slider's time.

const TAIL_S = 40;
const PLAY_SPEED = 20;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
function all(parent, selector, type) {
  return [...parent.querySelectorAll(selector)].flatMap((one) => (one instanceof type ? [one] : []));
}

const [slider] = all(document, "#time", HTMLInputElement);
const [search] = all(document, "#search", HTMLInputElement);
const [clock, said, play] = ["#clock", "#said", "#play"].map((id) => all(document, id, HTMLElement)[0]);
const [timeline, ruler, cursor] = ["#timeline", "#ruler", "#cursor"].map((id) => all(document, id, SVGElement)[0]);
const lines = all(document, "#transcript [data-at]", HTMLTableRowElement);
const impacts = all(document, "[data-from]", SVGElement);
const endS = Number(slider.max);

const tracks = all(document, "[data-track]", SVGElement).map((group) => ({
  // Each sample is a time, then a point on the map.
  samples: (group.dataset.track ?? "").split(" ").map((sample) => sample.split(",").map(Number)),
  lostS: Number(group.dataset.lost ?? Infinity),
  isMunition: group.classList.contains("munition"),
  tail: all(group, ".tail", SVGElement)[0],
  unit: all(group, ".unit", SVGElement)[0],
  noses: all(group, ".flies", SVGElement),
}));

/**
 * @param {(typeof tracks)[number]} track
 * @param {number} timeS
 */
function place({ samples, lostS, isMunition, tail, unit, noses }, timeS) {
  const found = samples.findIndex(([sampleS]) => sampleS >= timeS);
  const next = found < 0 ? samples.length - 1 : found;
  const [[fromS, fromX, fromY], [toS, toX, toY]] = [samples[Math.max(next - 1, 0)], samples[next]];
  const part = toS > fromS ? Math.min((timeS - fromS) / (toS - fromS), 1) : 1;
  const [x, y] = [fromX + (toX - fromX) * part, fromY + (toY - fromY) * part];
  const shown = !isMunition || (timeS >= samples[0][0] && timeS <= toS);
  const recent = samples.filter(([sampleS]) => sampleS < timeS && sampleS > timeS - TAIL_S);
  tail.setAttribute("points", shown ? `${recent.map(([, ...at]) => at).join(" ")} ${x},${y}` : "");
  unit.setAttribute("transform", `translate(${x},${y})`);
  unit.style.display = shown ? "" : "none";
  unit.classList.toggle("destroyed", timeS >= lostS);
  const headingDeg = (Math.atan2(toX - fromX, fromY - toY) * 180) / Math.PI;
  noses.forEach((nose) => nose.setAttribute("transform", `rotate(${headingDeg})`));
}

/** @param {number} wantedS */
function show(wantedS) {
  const timeS = Math.min(Math.max(wantedS, 0), endS);
  slider.value = String(timeS);
  const parts = [timeS / 60, timeS % 60].map((part) => String(Math.floor(part)).padStart(2, "0"));
  clock.textContent = parts.join(":");
  tracks.forEach((track) => place(track, timeS));
  impacts.forEach((ring) => (ring.style.display = timeS >= Number(ring.dataset.from) ? "" : "none"));
  cursor.setAttribute("x", String((timeS / (endS || 1)) * Number(ruler.getAttribute("width"))));
  const latest = lines.findLast((line) => Number(line.dataset.at) <= timeS);
  const cells = [...(latest?.cells ?? [])].map((cell) => cell.textContent);
  said.textContent = cells.filter(Boolean).join(" \u00b7 ");
}

/** @type {number | undefined} */
let playing;

function togglePlay() {
  const intervalS = 0.05;
  const advance = () => {
    show(slider.valueAsNumber + PLAY_SPEED * intervalS);
    if (slider.valueAsNumber >= endS) togglePlay();
  };
  if (playing === undefined && slider.valueAsNumber >= endS) show(0);
  clearInterval(playing);
  playing = playing === undefined ? setInterval(advance, 1000 * intervalS) : undefined;
  play.textContent = playing === undefined ? "Play" : "Pause";
}

play.addEventListener("click", togglePlay);
slider.addEventListener("input", () => show(slider.valueAsNumber));
timeline.addEventListener("click", (click) => {
  const { left, width } = ruler.getBoundingClientRect();
  show(((click.clientX - left) / width) * endS);
});
for (const row of all(document, "[data-at]", HTMLElement)) {
  row.addEventListener("click", () => {
    // A drag selects text, and should not leave it.
    if (getSelection()?.isCollapsed === false) return;
    show(Number(row.dataset.at));
    slider.scrollIntoView({ block: "center", behavior: "smooth" });
  });
}
search.addEventListener("input", () => {
  const wanted = search.value.trim().toLowerCase();
  lines.forEach((line) => (line.hidden = !line.textContent?.toLowerCase().includes(wanted)));
});
show(endS);
