// Opens examples/window in Chromium with and without WebGPU. Each time the page must choose the
// right fetch and culling, and its screenshot must be the one that fixed-function fetch gives.
//
//     node check.js CHROMIUM SCREENSHOTS

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const [executablePath, screenshots] = process.argv.slice(2);
const site = fileURLToPath(new URL("../../examples/window/web", import.meta.url));
const software = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const webgpu = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

/** What the page says that it chose, and its canvas. The files come from disk, with no server. */
async function visit(browser, query, name) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.route("**/*", (route) =>
    route.fulfill({ path: join(site, new URL(route.request().url()).pathname) }),
  );
  await page.goto(`http://localhost/index.html?${query}`);
  const chosen = await page.locator("output:not(:empty)").textContent({ timeout: 120_000 });
  const path = join(screenshots, `${name}.png`);
  const picture = PNG.sync.read(await page.locator("canvas").screenshot({ path }));
  await page.close();
  assert.deepEqual(errors, []);
  return { chosen, picture };
}

function count(picture, holds) {
  const pixels = Array.from({ length: picture.width * picture.height }, (_, pixel) => pixel * 4);
  return pixels.filter((at) => [at, at + 1, at + 2].some(holds)).length;
}

for (const [name, args, backend, fetch, culler] of [
  ["webgpu", [...software, ...webgpu], "BrowserWebGpu", "Storage", "device"],
  ["webgl2", software, "Gl", "Texture", "CPU"],
]) {
  test(`${name} pulls with Fetch::${fetch} and draws what native fetch draws`, async (t) => {
    const browser = await chromium.launch({ executablePath, args });
    t.after(() => browser.close());
    // Between the two frames, a row of tiles goes and another comes.
    const pulled = await visit(browser, "at=13&at=17", name);
    const native = await visit(browser, "native&at=17", `${name}-native`);
    assert.equal(pulled.chosen, `Backend::${backend}, Fetch::${fetch}, culled on the ${culler}`);
    assert.equal(native.chosen, `Backend::${backend}, Fetch::Native, not culled`);

    const [ours, theirs] = [pulled.picture.data, native.picture.data];
    // Sky and haze are smooth, so sharp edges show that there are trees.
    const edges = count(native.picture, (at) => Math.abs(theirs[at] - theirs[at + 4]) > 16);
    assert.ok(edges > 30_000, `only ${edges} pixels are on an edge`);
    // A normalised value may be an ULP apart, and so may round to the next of 255 levels.
    const differing = count(pulled.picture, (at) => Math.abs(ours[at] - theirs[at]) > 1);
    assert.equal(differing, 0);
    t.diagnostic(`${edges} pixels on an edge, ${count(pulled.picture, (at) => ours[at] !== theirs[at])} not identical`);
  });
}
