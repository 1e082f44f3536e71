// Fails if the new public API lacks something that an older one has. Both are lists from list.js.
//
//     node removals.js OLD_NAME OLD_LIST NEW_LIST
//
// The lists name items by their public paths, so an item may move between the inner crates.

const { readFileSync } = require("node:fs");

/** Splits `text` at each `separator` that is outside all brackets. */
function split(text, separator) {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    if ("([{".includes(character)) depth += 1;
    if (")]}".includes(character)) depth -= 1;
    if (character === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** What a program may rely on, given the declaration of one item. */
function promises(item) {
  // A type may gain an auto trait.
  if (/^impl(<.*>)? !/.test(item)) return [];

  // No program can tell whether private fields have names.
  item = item.replace("(/* private fields */);", " { /* private fields */ }");

  // An open enum may gain variants, and an open struct may gain fields.
  const open = item.match(/^(.*pub (?:enum|struct) [^{]*)\{(.*)\}$/);
  if (open && /#\[non_exhaustive\]|private fields/.test(item)) {
    const head = open[1].replace("#[non_exhaustive] ", "");
    const members = split(open[2].replace("/* private fields */", ""), ",");
    return [`${head}{ .. }`, ...members.map((member) => `${head}{ ${member}, .. }`)];
  }

  // A trait may gain items that have a default. Each item also has a line of its own.
  if (/^pub (unsafe )?trait /.test(item)) {
    const [, head, body] = item.match(/^([^{]*)\{(.*)\}$/);
    const items = body.replace(/\/\/ (Required|Provided) methods?/g, "").replaceAll("{ ... }", "= _;");
    const required = split(items, ";").filter((member) => !member.endsWith("= _"));
    return [`${head}{ ${required.join("; ")} }`];
  }

  // A function may rename its parameters, and may become `const`.
  if (/^(pub )?(const )?fn /.test(item)) {
    const signature = item.replace(/(?<=[(,] ?)[a-z_]\w*: /g, "").replace(/\( /g, "(").replace(/, \)/g, ")");
    return [signature, signature.replace("const fn", "fn")];
  }
  return [item];
}

function read(path) {
  const lines = readFileSync(path, "utf8").split(/\r?\n/).filter(Boolean);
  return lines.map((line) => {
    const [, publicPath, item] = line.match(/^(\S+): (.*)$/);
    return promises(item).map((promise) => `${publicPath}: ${promise}`);
  });
}

const [oldName, oldList, newList] = process.argv.slice(2);
const kept = new Set(read(newList).flat());
const removed = read(oldList).flat().filter((promise) => !kept.has(promise));
if (removed.length > 0) {
  console.error(`The public API has lost or changed what ${oldName} has:\n\n${removed.join("\n")}\n`);
  console.error("help: keep the old item, deprecated if need be, and add the new one beside it.");
  process.exit(1);
}
