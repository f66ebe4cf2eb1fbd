// Editing one synset: its members, its gloss and its hypernym.

const EDITOR_KEYS =
  "Keys: Tab moves, Enter saves a field, Esc leaves it, " +
  "f finds a hypernym, h chooses it, u undoes.";

const nameOfSynset = ({ members, english, synset }) => members || english || synset;

// A form of one field. `save` gets the field's text, if that has been changed.
function fieldForm(label, field, save, ...buttons) {
  function onsubmit(event) {
    event.preventDefault();
    const text = field.value.trim();
    if (text !== field.defaultValue) save(text);
  }
  field.required = true;
  const properties = { className: "controls edit", ariaLabel: label, tabIndex: -1, onsubmit };
  return make("form", properties, field, buttons);
}

// Its forms are kept through every change, and with them the focus and whatever is half typed.
class SynsetEditor {
  constructor(answer) {
    this.id = answer.editable.synset;
    this.pos = answer.editable.pos;
    // The changes made in this view, oldest first.
    this.changes = [];
    this.memberForms = new Map();
    this.members = make("div", {});
    this.newMember = textField("member", "A new member", {});
    this.gloss = textField("gloss", "A definition", {});
    this.hypernym = make("div", {});
    this.evidence = make("div", {});
    this.status = make("div", { role: "status" });
    this.undoButton = make("button", { disabled: true, onclick: () => this.undo() }, "Undo");
    this.undoButton.dataset.key = "u";
    this.show(answer);
  }

  sections() {
    const writeGloss = (becomes) => this.change({ decision: "gloss", becomes }, "the gloss");
    return make(
      "div",
      { className: "editor" },
      make("div", { className: "changes" }, this.undoButton, this.status),
      heading("Members"),
      fieldForm("Add a member", this.newMember, (text) => this.add(text), button("Add")),
      this.members,
      heading("Gloss"),
      fieldForm("Gloss", this.gloss, writeGloss, button("Save")),
      heading("Hypernym"),
      this.hypernym,
      synsetSearch(this.pos, (found) => this.hypernymRow(found)),
      heading("As it is now"),
      this.evidence,
    );
  }

  show({ editable, described, broader }) {
    this.showMembers(editable.members);
    if (this.gloss.defaultValue !== editable.gloss) {
      this.gloss.value = this.gloss.defaultValue = editable.gloss;
    }
    const hypernym = broader ? nameOfSynset(broader) : described.hypernyms;
    this.hypernym.replaceChildren(fact("A kind of", hypernym, "") || small("It has none yet."));
    this.evidence.replaceChildren(...synsetEvidence(described));
  }

  // A former member keeps its row, so that the next one's Drop does not move under the finger.
  showMembers(members) {
    for (const member of members.filter((text) => !this.memberForms.has(text))) {
      this.memberForms.set(member, this.memberForm(member));
      this.members.append(this.memberForms.get(member));
    }
    for (const [member, form] of this.memberForms) {
      const hasLeft = !members.includes(member);
      if (hasLeft) form.reset();
      if (hasLeft && form.contains(document.activeElement)) form.focus({ preventScroll: true });
      for (const control of form.elements) control.disabled = hasLeft;
    }
  }

  change(decision, report, whenSaved = () => {}) {
    return saveOrExplain(this.status, async () => {
      const { id } = await record({ ...decision, synset: this.id });
      if (!this.changes.some((made) => made.id === id)) this.changes.push({ id, report });
      whenSaved();
      await this.refresh(`Saved: ${report}.`);
    });
  }

  undo() {
    return saveOrExplain(this.status, async () => {
      const last = this.changes.at(-1);
      if (!last) return;
      await takeBack(last.id);
      this.changes.pop();
      await this.refresh(`Undone: ${last.report}.`);
    });
  }

  // The change has been saved even if this fails, as it does when a synset has lost all its words.
  async refresh(report) {
    this.undoButton.disabled = !this.changes.length;
    try {
      this.show(await ask("synset", { id: this.id }));
      this.status.textContent = report;
    } catch (error) {
      this.status.textContent = `${report} Now ${error.message}`;
    }
  }

  add(text) {
    const typed = text.split(/[,;]/).map((part) => part.trim()).filter(Boolean);
    // With a tag, a word is taken as it is typed, whether or not the corpus has it.
    const words = typed.map((word) => (this.pos && !isExact(word) ? `${word}_${this.pos}` : word));
    this.change({ decision: "accept", words }, `added ${text}`, () => this.newMember.form.reset());
  }

  memberForm(member) {
    const words = [member];
    const field = textField("spelling", `Spelling of ${member}`, { spelling: member });
    const respell = (becomes) =>
      this.change({ decision: "spell", words, becomes }, `${member} is spelled ${becomes}`);
    const drop = make("button", { type: "button" }, "Drop");
    const form = fieldForm(`Member ${member}`, field, respell, button("Respell"), drop);
    drop.onclick = async () => {
      form.focus({ preventScroll: true });
      drop.disabled = true;
      await this.change({ decision: "drop", words }, `dropped ${member}`);
      drop.disabled = field.disabled;
    };
    return form;
  }

  hypernymRow(found) {
    const decision = { decision: "hypernym", becomes: found.synset };
    const choose = () => this.change(decision, `it is a kind of ${nameOfSynset(found)}`);
    return synsetRow(found, action("h", "Make it the hypernym", choose));
  }
}

views.synset = async ({ id = "" }) => {
  await lastSaving;
  const answer = await ask("synset", { id });
  const { synset, english, gloss } = answer.described;
  const isEnglishGloss = gloss && gloss !== answer.editable.gloss;
  return [
    ["Synset ", small(synset)],
    reviewTabs(),
    fact("English", english, "en"),
    isEnglishGloss ? fact("Meaning", gloss, "en") : "",
    keysNote(EDITOR_KEYS),
    new SynsetEditor(answer).sections(),
  ];
};
