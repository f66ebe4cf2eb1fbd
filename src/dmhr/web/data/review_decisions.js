// Looking back: the decisions so far, and the export.

const OUT_OF_FORCE = ["replaced", "undone"];
const DECISIONS_SHOWN = { "": "those in force", yes: "also replaced and undone" };
const EXPORT_FORMATS = { xml: "WN-LMF (.xml)", tab: "Open Multilingual Wordnet (.tab)" };
const EXPORT_PARTS = {
  whole: "the whole wordnet",
  additions: "only the additions, as an extension",
  base: "the base of that extension",
};

function decisionEvidence({ decision, words, synset, members, becomes, by, when, id }) {
  const lemmas = words.split(", ").map(withoutTag).join(", ");
  const origin = [by, when.replace("T", " ").slice(0, "2000-01-01 00:00".length), id];
  return make(
    "div",
    {},
    make("h4", {}, `${decision} `, croatian("span", lemmas)),
    fact("Synset", [synset, members].filter(Boolean).join(": "), "hr"),
    fact("Becomes", becomes, "hr"),
    make("p", {}, small(origin.filter(Boolean).join(", "))),
  );
}

// `afterUndo` runs when the decision has been taken back.
function decisionRow(listed, afterUndo) {
  const status = make("div", { role: "status" });
  const undo = action("u", "Undo", () =>
    saveOrExplain(status, async () => {
      if (undo.disabled) return;
      await takeBack(listed.id);
      node.showState({ state: "undone" });
      await afterUndo();
    }));
  const isEditable = listed.synset && !["orphaned", ...OUT_OF_FORCE].includes(listed.state);
  const actions = [undo, isEditable ? editLink(listed.synset) : ""];
  const node = reviewRow(decisionEvidence(listed), actions, status);
  node.decisionId = listed.id;
  node.showState = ({ state, note = "" }) => {
    node.className = `proposal ${state}`;
    status.textContent = `${state} ${note}`.trim();
    undo.disabled = state === "undone";
  };
  node.showState(listed);
  return node;
}

views.decisions = async (values) => {
  await lastSaving;
  const answer = await ask("decisions", values);
  const rows = answer.rows.map((listed) => decisionRow(listed, refreshStates));

  // An undo may settle a dispute. The rows stay where they are, and only their states change.
  async function refreshStates() {
    const pages = [values, { ...values, history: "yes" }].map((asked) => ask("decisions", asked));
    const today = (await Promise.all(pages)).flatMap((page) => page.rows);
    for (const node of rows) {
      const listed = today.find(({ id }) => id === node.decisionId);
      if (listed) node.showState(listed);
      else if (node.matches(".disputed")) node.showState({ state: "settled" });
    }
  }

  const fields = [
    textField("about", "About a word", values),
    choice("history", "Shown", DECISIONS_SHOWN, values),
  ];
  return [
    "Decisions",
    reviewTabs("decisions"),
    controls("decisions", {}, fields, button("Show")),
    keysNote("Disputes come first, then the newest. Keys: j and k move, u undoes, e edits the synset."),
    rowsOr(values.about ? "There is no such decision." : "There are no decisions to list.", rows),
    paging("decisions", values, answer),
  ];
};

async function downloadWordnet(values) {
  const { content, entries, added, notes } = await ask("export", values);
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const name = `${values.part === "whole" ? "wordnet" : values.part}${values.draft ? "-draft" : ""}`;
  save(new Blob([bytes]), `${name}.${values.format}`);
  const summary = `Exported ${counted(entries, "member")}, ${number(added)} of them new.`;
  return [make("p", {}, summary), ...notes.map(warning)];
}

views.export = () => {
  const status = make("div", { role: "status" });
  const download = button("Download");
  async function onsubmit(event) {
    event.preventDefault();
    download.disabled = true;
    status.replaceChildren("Preparing…");
    const values = valuesOf(new FormData(event.target));
    try {
      status.replaceChildren(...(await inTurn(() => downloadWordnet(values))));
    } catch (error) {
      status.replaceChildren(warning(error.message));
    }
    download.disabled = false;
  }
  const draft = make("input", { name: "draft", type: "number", min: 0, max: 100, placeholder: "none" });
  const form = make(
    "form",
    { className: "export", onsubmit },
    captioned("Format", menu("format", "Format", EXPORT_FORMATS, { format: "xml" })),
    captioned("Part", menu("part", "Part", EXPORT_PARTS, { part: "whole" })),
    captioned("For a draft, add unreviewed proposals that score at least", draft),
    download,
  );
  return ["Export", reviewTabs("export"), form, status];
};
