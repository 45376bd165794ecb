import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";

const eslint = new ESLint({ cwd: fileURLToPath(new URL("../../../", import.meta.url)) });

async function errors(file, code) {
  const filePath = `apps/minesweeper_app/web/js/${file}`;
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.filter(({ severity }) => severity === 2).map(({ message }) => message);
}

for (const code of [
  'import "PATH";',
  'export * from "PATH";',
  'export { name } from "PATH";',
  'await import("PATH");',
  '/** @import { Name } from "PATH" */',
  '/** @typedef {import("PATH").Name} Name */',
]) {
  test(`${code} may point down the order, but not up`, async () => {
    assert.deepEqual(await errors("daily/a.js", code.replace("PATH", "../play/b.js")), []);
    assert.deepEqual(await errors("play/deep/a.js", code.replace("PATH", "../../daily/b.js")), [
      "play may not import daily, which is above it.",
    ]);
  });
}

test("a new subject must be given a place", async () => {
  assert.match((await errors("puzzles/a.js", "")).join(), /Give puzzles a place/);
});

test("a player's name goes into plain text only isolated", async () => {
  const errorsOf = (value) => errors("play/a.js", `export const say = (player) => (${value});`);
  assert.match((await errorsOf("`You play as ${player.name}.`")).join(), /use isolatedName/);
  assert.deepEqual(await errorsOf('{ "aria-label": `Forget ${player.name}` }'), []);
});

test("an import whose target cannot be checked is refused", async () => {
  assert.deepEqual(await errors("play/a.js", "await import(location.hash);"), [
    "Import a plain string.",
  ]);
});
