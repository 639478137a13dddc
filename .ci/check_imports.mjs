// Scripts import one way: from their own folder, or from a row below it.

import { readdirSync } from "node:fs";
import { dirname, relative } from "node:path";
import { build } from "esbuild";

const SCRIPTS = "frontend/static/fairwater/js";
const ROWS = [
  [".", "daily", "game", "home", "site", "verify"], // entry points
  ["game/status"],
  ["game/waiting", "game/placement", "game/finished"],
  ["game/battle"],
  ["tournaments"],
  ["lobby", "review", "challenges", "memory"],
  ["seat"],
  ["proof", "board"],
  ["bots"],
  ["lib"],
  ["rules"],
];
const DRAWING = ["board/", "lib/dom.js", "lib/announce.js", "lib/words.js", "proof/verdict.js"];

/** The longest name in the rows that holds this file. */
function folderOf(file) {
  const holding = ROWS.flat().filter((name) => file.startsWith(`${name}/`));
  return holding.sort().at(-1) ?? dirname(file);
}

const rowOf = (file) => ROWS.findIndex((row) => row.includes(folderOf(file)));

function fault(file, imported) {
  if (rowOf(file) < 0) return "its folder is in no row";
  if (folderOf(file) === "seat" && DRAWING.some((name) => imported.startsWith(name))) {
    return "seat/ draws nothing";
  }
  return folderOf(file) !== folderOf(imported) && rowOf(imported) <= rowOf(file) && "not below it";
}

const { metafile } = await build({
  entryPoints: readdirSync(SCRIPTS, { recursive: true })
    .filter((file) => file.endsWith(".js"))
    .map((file) => `${SCRIPTS}/${file}`),
  bundle: true,
  splitting: true,
  format: "esm",
  outdir: "unused",
  write: false,
  metafile: true,
});
for (const [source, { imports }] of Object.entries(metafile.inputs)) {
  for (const { path } of imports) {
    const [file, imported] = [relative(SCRIPTS, source), relative(SCRIPTS, path)];
    const why = fault(file, imported);
    if (why) {
      console.error(`${file} imports ${imported}: ${why}.`);
      process.exitCode = 1;
    }
  }
}
