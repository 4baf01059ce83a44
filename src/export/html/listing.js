// @ts-check
// A student's code, with numbered lines and the remarks on them.

/** @typedef {[number, string, string]} Remark The line, who remarks on it, and the words. */
/** @typedef {{name: string, text: string, is_starter?: boolean, is_cut?: boolean, remarks: Remark[]}} Listing */

/** @param {Entrant} entrant */
const codeOf = (entrant) => document.getElementById(`code-${DATA.entrants.indexOf(entrant)}`);

/** @param {Remark} remark */
const remarkView = ([, kind, words]) => html("p", kind === "Compiler" ? "no" : "so", html("b", "", `${kind}: `), words);

/** A remark past the last line stands at the last line. @param {Listing} listing */
function linesOf(listing) {
  const texts = listing.text.replace(/\n$/, "").split("\n");
  const lines = texts.map((text, index) => {
    const line = html("div", "line", html("span", "", text));
    line.dataset.line = String(index + 1);
    return line;
  });
  const places = listing.remarks.map((remark) => lines[Math.max(1, Math.min(remark[0], lines.length)) - 1].appendChild(remarkView(remark)));
  return { lines, places };
}

/** The file, and a button for each of its remarks that goes there. @param {Listing} listing */
function fileView(listing) {
  const [{ lines, places }, code] = [linesOf(listing), html("div", "listing")];
  lines.forEach((line) => code.append(line));
  const about = [listing.is_starter && "the starter's, unchanged", listing.is_cut && "cut short"].filter(Boolean).join("; ");
  const file = html("details", "file", html("summary", "", html("b", "", listing.name), " ", html("small", "", about)), code);
  file.open = !listing.is_starter || places.length > 0;
  const jumps = listing.remarks.map(([line, kind], index) =>
    button(`${kind}: ${listing.name}:${line}`, () => ((file.open = true), places[index].scrollIntoView({ block: "center" }))),
  );
  return { file, jumps };
}

/** @param {Entrant} entrant */
function codeView(entrant) {
  const views = /** @type {Listing[]} */ (JSON.parse(codeOf(entrant)?.textContent ?? "[]")).map(fileView);
  const output = entrant.build.trim() ? [html("details", "file", html("summary", "", "Compiler output"), html("pre", "", entrant.build))] : [];
  return [html("div", "choices", ...views.flatMap(({ jumps }) => jumps)), ...output, ...views.map(({ file }) => file)];
}
