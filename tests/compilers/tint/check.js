// Compiles each file that is named on the command line with Tint, through Dawn's null back end.
// Prints `verdict:` for each, followed by the errors if there are any.

import { readFileSync } from "node:fs";
import { create } from "webgpu";

const gpu = create(["backend=null"]);
const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });

for (const path of process.argv.slice(2)) {
  device.pushErrorScope("validation");
  device.createShaderModule({ code: readFileSync(path, "utf8") });
  const error = await device.popErrorScope();
  console.log(`verdict:${error ? JSON.stringify(error.message) : ""}`);
}
device.destroy();
// Dawn's instance keeps node alive for as long as anything refers to it.
process.stdout.write("", () => process.exit(gpu ? 0 : 1));
