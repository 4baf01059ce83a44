// @ts-check
// A student's code, with numbered lines and the remarks on them.

/** @typedef {[number, string, string]} Remark The line, who remarks on it, and the words. */
/** @typedef {{name: string, text: string, is_starter?: boolean, is_cut?: boolean,
 *   remarks: Remark[]}} Listing */

/** @param {Entrant} entrant */
const codeOf = (entrant) => document.getElementById(`code-${DATA.entrants.indexOf(entrant)}`);

/** @param {Listing} listing */
function codeLines(listing) {
  const code = html("div", "listing");
  for (const [index, text] of listing.text.replace(/\n$/, "").split("\n").entries()) {
    const line = code.appendChild(html("div", "line", html("span", "", text)));
    line.dataset.line = String(index + 1);
  }
  return code;
}

/** The file, and a button for each of its remarks that goes there. @param {Listing} listing */
function fileView(listing) {
  const code = codeLines(listing);
  const about = [listing.is_starter && "the starter's, unchanged", listing.is_cut && "cut short"];
  const aside = html("small", "", about.filter(Boolean).join("; "));
  const summary = html("summary", "", html("b", "", listing.name), " ", aside);
  const file = html("details", "file", summary, code);
  file.open = !listing.is_starter || listing.remarks.length > 0;
  const jumps = listing.remarks.map(([line, kind, words]) => {
    const tone = kind === "Compiler" ? "no" : "so";
    const remark = html("p", tone, html("b", "", `${kind}: `), ...prose(words));
    // A remark past the last line stands at the last line.
    code.children[Math.max(1, Math.min(line, code.children.length)) - 1].append(remark);
    return button(`${kind}: ${listing.name}:${line}`, () => {
      file.open = true;
      remark.scrollIntoView({ block: "center" });
    });
  });
  return { file, jumps };
}

/** @param {Entrant} entrant */
function codeView(entrant) {
  /** @type {Listing[]} */
  const listings = JSON.parse(codeOf(entrant)?.textContent ?? "[]");
  const views = listings.map(fileView);
  const output = html("details", "file", html("summary", "", "Compiler output"));
  output.append(html("pre", "", entrant.build));
  output.hidden = !entrant.build.trim();
  const jumps = html("div", "choices", ...views.flatMap((view) => view.jumps));
  return [jumps, output, ...views.map((view) => view.file)];
}
