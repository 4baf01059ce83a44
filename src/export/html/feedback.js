// @ts-check
// Replaces each text drawing of a feedback page with its picture.

document.querySelectorAll("[data-case]").forEach((holder) => {
  const [entrant, result] = ["data-entrant", "data-case"].map((name) => Number(holder.getAttribute(name)));
  holder.replaceChildren(caseView(DATA.entrants[entrant].cases[result], []));
});
