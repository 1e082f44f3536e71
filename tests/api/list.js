// Prints the public API, one line for each item, from the pages that `cargo doc` wrote.
//
// Those pages are the only output of stable Rust that shows what users see through the facade: with
// its re-exports resolved, the auto traits worked out, and the hidden items left out.
//
//     node list.js target/doc/vertex_pull

const { readdirSync, readFileSync } = require("node:fs");
const { join } = require("node:path");

const folder = process.argv[2];
const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#39;": "'", "&quot;": '"' };
const autoTraits = /\b(Send|Sync|Unpin|UnwindSafe|RefUnwindSafe) for /;

const text = (html) =>
  html
    .replace(/<summary.*?<\/summary>|<a href="#" class="tooltip".*?<\/a>/gs, "")
    .replace(/<\/?div[^>]*>/g, " ")
    .replace(/<[^>]*>/g, "")
    .replace(/&[#\w]+;/g, (entity) => entities[entity] ?? entity)
    .replace(/\s+/g, " ")
    .trim();

const lines = new Set();
for (const page of readdirSync(folder, { recursive: true })) {
  const name = page.match(/^(.*?)(\w+)\.(\w+)\.html$/);
  // `sample` shows generated code, and exists only in the documentation.
  if (!name || page.startsWith("sample/")) continue;
  const path = name[1].replaceAll("/", "::") + name[3];
  const html = readFileSync(join(folder, page), "utf8").split('id="blanket-implementations"')[0];
  // The methods of a trait are listed with the trait, and not again with each of its impls.
  const [own, ofTraits = ""] = html.split(/(?=id="(?:trait-implementations|synthetic-implementations|foreign-impls|implementors)")(.*)/s);
  const [written, derived = ""] = ofTraits.split('id="synthetic-implementations"');
  const found = (part, pattern) =>
    [...part.matchAll(pattern)].filter(([found]) => !/href="[^"]*sample\//.test(found)).map((match) => text(match[1]));
  const impls = /<h3 class="code-header">(.*?)<\/h3>/gs;
  for (const item of [
    ...found(own, /<pre class="rust item-decl">(.*?)<\/pre>/gs),
    ...found(own, /<h4 class="code-header">(.*?)<\/h4>/gs),
    ...found(written, impls).filter((line) => !line.includes("StructuralPartialEq")),
    ...found(derived, impls).filter((line) => autoTraits.test(line)),
  ]) {
    lines.add(`${path}: ${item}`);
  }
}
console.log([...lines].sort().join("\n"));
