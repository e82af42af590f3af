// A reader's decisions on one checked document. It knows nothing of the page.

export const REJECTED = Symbol("rejected");

const keyOf = (edit) => `${edit.start}:${edit.end}:${edit.replacement}`;

function clash(a, b) {
  const samePlace = a.start === b.start && a.end === b.end;
  return samePlace ? a.replacement !== b.replacement : a.start < b.end && b.start < a.end;
}

export class Review {
  constructor(answer) {
    this.findings = answer.findings;
    // The server counts code points, and JavaScript's strings count UTF-16 units.
    this.characters = Array.from(answer.text);
    // For each finding: a style, REJECTED, or null while it is open.
    this.choices = this.findings.map(() => null);
    this.history = [];
  }

  state(index) {
    const choice = this.choices[index];
    return choice === null ? "open" : choice === REJECTED ? "rejected" : "accepted";
  }

  count(state) {
    return this.choices.filter((_, index) => this.state(index) === state).length;
  }

  editsOf(index, style = this.choices[index]) {
    return this.findings[index].rewrites[style]?.edits ?? [];
  }

  // Returns the findings whose choices could not stand beside this one, and are open again.
  decide(index, choice) {
    this.history.push({ index, choices: [...this.choices] });
    const reopened = this.rivals(index, choice);
    for (const other of reopened) this.choices[other] = null;
    this.choices[index] = choice;
    return reopened;
  }

  acceptSure(index, style) {
    const before = { index, choices: [...this.choices] };
    let count = 0;
    this.findings.forEach((finding, at) => {
      if (this.choices[at] !== null || !finding.rewrites[style]?.sure) return;
      if (this.rivals(at, style).length) return;
      this.choices[at] = style;
      count += 1;
    });
    if (count) this.history.push(before);
    return count;
  }

  // Returns the finding that the undone step was on.
  undo() {
    const step = this.history.pop();
    if (step) this.choices = step.choices;
    return step?.index;
  }

  rivals(index, style) {
    const own = this.editsOf(index, style);
    const found = [];
    for (let other = 0; other < this.choices.length; other += 1) {
      if (other === index || typeof this.choices[other] !== "string") continue;
      if (this.editsOf(other).some((a) => own.some((b) => clash(a, b)))) found.push(other);
    }
    return found;
  }

  // The accepted edits in text order, each once.
  edits() {
    const all = this.choices.flatMap((_, index) => this.editsOf(index));
    const unique = new Map(all.map((edit) => [keyOf(edit), edit]));
    return [...unique.values()].sort((a, b) => a.start - b.start || a.end - b.end);
  }

  // The text as it now reads, in pieces: { text, changed, findings }.
  pieces() {
    const edits = this.edits().map((edit) => ({ ...edit, findings: [] }));
    const marks = [];
    let next = 0;
    this.findings.forEach(({ start, end }, index) => {
      while (next < edits.length && edits[next].end <= start) next += 1;
      const over = edits[next]?.start < end ? edits[next] : null;
      const last = marks.at(-1);
      if (over) over.findings.push(index);
      else if (last && last.end > start) last.findings.push(index);
      else marks.push({ start, end, findings: [index] });
    });
    const pieces = [];
    const slice = (start, end) => this.characters.slice(start, end).join("");
    let done = 0;
    for (const part of [...edits, ...marks].sort((a, b) => a.start - b.start || a.end - b.end)) {
      const { start, end, replacement, findings } = part;
      pieces.push({ text: slice(done, start), findings: [] });
      pieces.push({ text: replacement ?? slice(start, end), changed: "replacement" in part, findings });
      done = end;
    }
    return [...pieces, { text: slice(done), findings: [] }];
  }
}
