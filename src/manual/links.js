// The pages link to each other as files, and rustdoc leaves such links as they are. This script
// ends each page, and points them at the pages' modules. It has no blank line, which would end the
// HTML that Markdown passes through.
{
  const page = document.currentScript.closest(".docblock");
  for (const link of page.querySelectorAll("a[href]")) {
    const href = link.getAttribute("href");
    const [, file, anchor] = href.match(/^([\w-]+)\.md(#.*|)$/) ?? [];
    if (file) {
      link.href = `../${file.replaceAll("-", "_")}/index.html${anchor}`;
    } else if (href.startsWith("../")) {
      // The examples and the tests are only in the repository.
      link.replaceWith(...link.childNodes);
    }
  }
  // So are the pictures.
  for (const picture of page.querySelectorAll("img")) picture.remove();
  // rustdoc numbers the anchor of a heading whose name it reserves, such as "Layout".
  for (const heading of page.querySelectorAll("[id$='-1']")) {
    const id = heading.id.slice(0, -2);
    if (!document.getElementById(id)) heading.before(Object.assign(document.createElement("a"), { id }));
  }
}
