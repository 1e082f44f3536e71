// Runs compute shaders through Dawn on Vulkan. Each line of input is a job in JSON: `wgsl`, the
// `input` bytes of binding 0, and how many `words` the shader writes to binding 1. Prints `result:`
// for each job, followed by those words or by the error, in JSON.

import { createInterface } from "node:readline";
import { create, globals } from "webgpu";

const { GPUBufferUsage: Usage, GPUMapMode } = globals;
const gpu = create(["backend=vulkan"]);
const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: ["shader-f16"] });

async function dispatch({ wgsl, input, words }) {
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code: wgsl });
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
  const source = device.createBuffer({ size: input.length, usage: Usage.UNIFORM | Usage.STORAGE | Usage.COPY_DST });
  const target = device.createBuffer({ size: 4 * words, usage: Usage.STORAGE | Usage.COPY_SRC });
  const staging = device.createBuffer({ size: 4 * words, usage: Usage.MAP_READ | Usage.COPY_DST });
  device.queue.writeBuffer(source, 0, Uint8Array.from(input));

  const entries = [source, target].map((buffer, binding) => ({ binding, resource: { buffer } }));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  encoder.copyBufferToBuffer(target, 0, staging, 0, 4 * words);
  device.queue.submit([encoder.finish()]);

  const error = await device.popErrorScope();
  if (error) return { Err: error.message };
  await staging.mapAsync(GPUMapMode.READ);
  return { Ok: [...new Uint32Array(staging.getMappedRange())] };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(`result:${JSON.stringify(await dispatch(JSON.parse(line)))}`);
}
device.destroy();
// Dawn's instance keeps node alive for as long as anything refers to it.
process.exit(gpu ? 0 : 1);
