/** Choosing a preset or a custom size, with or without guessing. */

import { getConfig } from "../../api/routes.js";
import { currentGame, deal } from "../../play/current.js";
import {
  LARGE,
  PRESETS,
  chosenSetup,
  lastCustomSize,
  preset,
  rememberCustomSize,
  whyInvalid,
} from "../../play/setup.js";
import { byId, setText } from "../../ui/dom.js";
import { messageOf, wasAborted } from "../../ui/notices.js";

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));
const [form, problem, noGuess] = [byId("custom-form"), byId("custom-problem"), input("no-guess")];
const [rows, cols, mines] = ["custom-rows", "custom-cols", "custom-mines"].map(input);
const mode = () => (noGuess.checked ? "no_guess" : "classic");

/** Aborted when the player changes their mind about a size that waits for the server's limits. */
let submission = new AbortController();

export function drawPicker() {
  const chosen = chosenSetup();
  const { practice } = currentGame().setup;
  for (const name of [...Object.keys(PRESETS), "custom"]) {
    byId(`pick-${name}`).setAttribute(
      "aria-current",
      String(!practice && name === chosen.difficulty),
    );
  }
  // While the form is open, the switch is one of its fields.
  if (form.hidden) noGuess.checked = chosen.mode === "no_guess";
}

/** @param {string} difficulty */
export function pickPreset(difficulty) {
  deal(preset(difficulty, mode()));
  closeForm();
}

/** @param {{rows: number, cols: number, mines: number}} size */
function openForm(size) {
  form.hidden = false;
  byId("pick-custom").setAttribute("aria-expanded", "true");
  [rows.valueAsNumber, cols.valueAsNumber, mines.valueAsNumber] = [
    size.rows,
    size.cols,
    size.mines,
  ];
}

function closeForm() {
  cancel();
  if (form.contains(document.activeElement)) byId("pick-custom").focus();
  form.hidden = true;
  byId("pick-custom").setAttribute("aria-expanded", "false");
  setText(problem, "");
  drawPicker();
}

function cancel() {
  submission.abort();
  form.classList.remove("working");
}

async function submit() {
  cancel();
  submission = new AbortController();
  const size = { rows: rows.valueAsNumber, cols: cols.valueAsNumber, mines: mines.valueAsNumber };
  const setup = { difficulty: "custom", mode: mode(), ...size };
  setText(problem, "");
  form.classList.add("working");
  try {
    const reason = whyInvalid(setup, (await getConfig(submission.signal)).limits);
    if (reason) throw new Error(reason);
    rememberCustomSize(size);
    deal(setup);
    closeForm();
  } catch (error) {
    if (wasAborted(error)) return;
    cancel();
    setText(problem, messageOf(error));
  }
}

for (const name of Object.keys(PRESETS)) {
  byId(`pick-${name}`).addEventListener("click", () => pickPreset(name));
}

byId("pick-custom").addEventListener("click", () => {
  if (!form.hidden) return closeForm();
  openForm(lastCustomSize());
  rows.select();
});

byId("custom-large").addEventListener("click", () => {
  openForm(LARGE);
  void submit();
});

form.addEventListener("input", cancel);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void submit();
});

addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !form.hidden) closeForm();
});

addEventListener("hashchange", () => {
  if (!form.hidden) closeForm();
});

noGuess.addEventListener("change", () => {
  if (!form.hidden) return cancel();
  const chosen = chosenSetup();
  if (chosen.difficulty !== "custom") return deal({ ...chosen, mode: mode() });
  // The form shows for as long as the switch and the board disagree.
  openForm(chosen);
  void submit();
});
