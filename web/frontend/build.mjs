// Bundles src/ into web/static/: index.html, licenses.txt, and assets/ with hashed names.

import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";
import { build } from "esbuild";
import { po } from "gettext-parser";

const target = resolve("../static");
const assets = join(target, "assets");

/** Lets the page import a gettext catalogue, as src/catalogues.d.ts describes. */
const catalogues = {
  name: "catalogues",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.po$/ }, async ({ path }) => {
      const entries = Object.values(po.parse(await readFile(path)).translations[""])
        .filter(({ msgid, msgstr }) => msgid && msgstr.every(Boolean))
        .map(({ msgid, msgstr }) => [msgid, msgstr]);
      return { contents: `export default ${JSON.stringify(Object.fromEntries(entries))}` };
    }),
};

const { outputFiles, metafile } = await build({
  entryPoints: ["src/main.tsx", "src/theme.ts", "src/icon.svg"],
  outdir: assets,
  publicPath: "/assets",
  entryNames: "[name]-[hash]",
  loader: { ".woff2": "file", ".svg": "copy" },
  plugins: [catalogues],
  format: "esm",
  charset: "utf8",
  target: ["chrome123", "firefox120", "safari17.5"],
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  write: false,
  legalComments: "none",
});

/** What a lesson loads at once is also kept in Brotli, which is too slow to make on request. */
async function compressed() {
  const { outputs } = metafile;
  const first = /(main\.tsx|EditorPanel\.tsx|\.po)$/;
  const wanted = new Set(
    Object.keys(outputs).filter((path) => first.test(outputs[path].entryPoint)),
  );
  const named = (path) => Object.keys(outputs).find((each) => basename(each) === basename(path));
  for (const path of wanted) {
    const { imports, cssBundle } = outputs[path];
    for (const each of imports) if (each.kind === "import-statement") wanted.add(named(each.path));
    if (cssBundle) wanted.add(cssBundle);
  }
  const files = outputFiles.filter((file) => wanted.has(named(file.path)));
  const packing = files.map(async (file) => {
    const path = `${file.path}.br`;
    // A name holds a hash of the content, so an earlier build's copy is still right.
    const contents = await readFile(path).catch(() => promisify(brotliCompress)(file.contents));
    return { path, contents };
  });
  return Promise.all(packing);
}

outputFiles.push(...(await compressed()));
const names = outputFiles.map((file) => basename(file.path));

/** The page, with each `{{main.js}}` replaced by the address of `main-HASH.js`. */
async function page() {
  const template = await readFile("src/index.html", "utf8");
  return template.replace(/{{(\w+)\.(\w+)}}/g, (_, stem, suffix) => {
    const name = names.find((each) => each.startsWith(`${stem}-`) && each.endsWith(`.${suffix}`));
    if (!name) throw new Error(`index.html names ${stem}.${suffix}, which was not built`);
    return `/assets/${name}`;
  });
}

/** The licence of every package that went into the bundle. */
async function licenses() {
  const folders = Object.keys(metafile.inputs).flatMap(
    (input) => input.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const texts = [...new Set(folders)].sort().map(async (folder) => {
    const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
    const text = file
      ? await readFile(join(folder, file), "utf8")
      : JSON.parse(await readFile(join(folder, "package.json"), "utf8")).license;
    return `# ${folder.replace("node_modules/", "")}\n\n${text}`;
  });
  return (await Promise.all(texts)).join("\n\n");
}

async function publish(path, contents) {
  await writeFile(`${path}.new`, contents);
  await rename(`${path}.new`, path);
}

// In this order, a server that is running never hands out a page whose assets are missing.
await mkdir(assets, { recursive: true });
await Promise.all(outputFiles.map((file) => publish(file.path, file.contents)));
await publish(join(target, "licenses.txt"), await licenses());
await publish(join(target, "index.html"), await page());
for (const name of await readdir(assets)) {
  if (!names.includes(name)) await rm(join(assets, name));
}
