// @ts-check
// Replaces each text drawing of a feedback page with its picture, and adds the buttons.

/** @param {string} name @param {string} text */
function save(name, text) {
  const link = html("a", "");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}

for (const holder of all("[data-case]")) {
  const entrant = DATA.entrants[Number(holder.dataset.entrant)];
  const result = resultOf(entrant.cases[Number(holder.dataset.case)]);
  holder.replaceChildren(resultView({ ...result, cost: "" }));
}

for (const holder of all(".saved")) {
  const name = holder.dataset.name ?? "";
  const [source] = all("samp", holder);
  const saving = button(`Save ${name}`, () => save(name, source.textContent ?? ""));
  holder.prepend(html("div", "choices", saving, copyButton(source)));
}
