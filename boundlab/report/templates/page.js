const text = document.getElementById("text");
const verdict = document.getElementById("verdict");
const claims = [...document.querySelectorAll("article")];

function filter() {
  const words = text.value.toLowerCase().split(/\s+/);
  const matches = (claim) =>
    claim.dataset.label.includes(verdict.value) &&
    words.every((word) => claim.textContent.toLowerCase().includes(word));
  const shown = new Set(claims.filter(matches).map((claim) => claim.dataset.claim));
  for (const item of document.querySelectorAll("[data-claim]")) {
    item.hidden = !shown.has(item.dataset.claim);
  }
  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.querySelector("[data-claim]:not([hidden])");
  }
  document.getElementById("shown").value = `${shown.size} of ${claims.length}`;
}

const form = document.getElementById("filters");
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
filter();
