// @ts-check
// Makes elements. Students' text only ever becomes text nodes.
"use strict";

/** @param {string} selector @param {ParentNode} within */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {string} className @param {(Node | string)[]} children */
function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function svg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** @param {string} className @param {string} d */
const shape = (className, d) => svg("path", { class: className, d });
/** @param {string} className @param {Point} at @param {string | number} text */
const caption = (className, at, text) => svg("text", { class: className, ...at }, String(text));
/** @param {string} className @param {Point} at @param {number} r */
const circle = (className, at, r) => svg("circle", { class: className, cx: at.x, cy: at.y, r });

/** A message, with what stands between two backticks as code. @param {string} text */
function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", "", part) : part));
}

/** @param {string} text @param {() => void} action */
function button(text, action) {
  const element = html("button", "", text);
  element.addEventListener("click", action);
  return element;
}

/** A page in a gradebook's frame may not use the clipboard. There the text is selected instead.
 * @param {HTMLElement} source */
function copyButton(source) {
  const copying = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      copying.textContent = "Copied";
    } catch {
      source.closest("details")?.setAttribute("open", "");
      getSelection()?.selectAllChildren(source);
      copying.textContent = "Selected: copy it now";
    }
  });
  return copying;
}

/** Buttons and a slider that go through numbered steps. */
class Player {
  /** @param {number} first @param {number} last @param {(index: number) => void} show */
  constructor(first, last, show) {
    this.first = first;
    this.last = last;
    this.show = show;
    /** Playing pauses at this step. */
    this.halt = last;
    this.timer = 0;
    const range = { type: "range", min: first, max: last, value: last, ariaLabel: "Step" };
    this.slider = html("input", "");
    Object.assign(this.slider, range);
    this.slider.addEventListener("input", () => this.step(this.slider.valueAsNumber));
    this.toggle = button("Play", () => (this.timer ? this.pause() : this.play()));
    const back = button("Back", () => this.step(this.slider.valueAsNumber - 1));
    const next = button("Next", () => this.step(this.ahead(1)));
    this.controls = [this.toggle, back, next, this.slider];
  }

  /** From the last step it begins again. @param {number} by */
  ahead(by) {
    return this.slider.valueAsNumber === this.last ? this.first : this.slider.valueAsNumber + by;
  }

  /** @param {number} index */
  go(index) {
    this.slider.value = String(index);
    this.show(this.slider.valueAsNumber);
  }

  /** @param {number} index */
  step(index) {
    this.pause();
    this.go(index);
  }

  play() {
    const count = this.last - this.first + 1;
    const advance = () => {
      const from = this.slider.valueAsNumber;
      const end = from < this.halt ? Math.min(this.halt, this.last) : this.last;
      this.go(Math.min(end, from + Math.ceil(count / 300)));
      if (this.slider.valueAsNumber === end || !this.slider.checkVisibility()) this.pause();
    };
    this.go(this.ahead(0));
    this.timer = setInterval(advance, Math.max(40, Math.min(450, 10000 / count)));
    this.toggle.textContent = "Pause";
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.toggle.textContent = "Play";
  }
}

for (const command of all(".command")) command.after(copyButton(command));
