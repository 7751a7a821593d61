// Runs programs by WebGPU. Frames are read back, so a bad one is never shown and a good one outlives the device.
import { Program } from "../src/preview/protocol";
import { Mesh, ball, square } from "./meshes";
import { Resources, layoutEntry } from "./resources";
import { SIDE } from "./samples";

const FRAME_BYTES = 4 * SIDE * SIDE;
const PATIENCE_SECONDS = 20;
const NO_ADAPTER = "Shaders cannot run here: this editor has no WebGPU adapter.";
const LOST = "The graphics device was lost, so the shader has stopped.";

export interface Compiled {
  program: Program;
  pipeline: GPURenderPipeline;
}

/** Its methods reject with a sentence for the user. */
export class Renderer {
  isLost = false;
  private readonly resources;
  private readonly meshes;
  private readonly colour;
  private readonly depth;
  private readonly overrun;
  private readonly readBack;
  private values;

  static async create(): Promise<Renderer> {
    const adapter = await (navigator.gpu as GPU | undefined)?.requestAdapter();
    if (!adapter) {
      throw new Error(NO_ADAPTER);
    }
    return new Renderer(await adapter.requestDevice());
  }

  private constructor(private readonly device: GPUDevice) {
    void device.lost.then(() => (this.isLost = true));
    const { RENDER_ATTACHMENT, COPY_SRC } = GPUTextureUsage;
    this.resources = new Resources(device);
    this.colour = device.createTexture({ size: [SIDE, SIDE], format: "rgba8unorm", usage: RENDER_ATTACHMENT | COPY_SRC });
    this.depth = device.createTexture({ size: [SIDE, SIDE], format: "depth24plus", usage: RENDER_ATTACHMENT });
    this.overrun = this.buffer(4, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC);
    this.readBack = this.buffer(FRAME_BYTES + 4, GPUBufferUsage.MAP_READ);
    this.values = this.buffer(16, GPUBufferUsage.UNIFORM);
    const upload = ({ vertices, indices }: Mesh) => ({
      vertices: this.buffer(vertices, GPUBufferUsage.VERTEX),
      indices: this.buffer(indices, GPUBufferUsage.INDEX),
      count: indices.length,
    });
    this.meshes = { square: upload(square()), ball: upload(ball()) };
  }

  async compile(program: Program): Promise<Compiled> {
    const { device } = this;
    const module = device.createShaderModule({ code: program.code });
    const fault = (await this.within(module.getCompilationInfo())).messages.find((each) => each.type === "error");
    if (fault) {
      throw new Error(`The shader does not compile here: ${fault.message}`);
    }
    const bindGroupLayouts = [device.createBindGroupLayout({ entries: program.resources.map(layoutEntry) })];
    const attributes: GPUVertexAttribute[] = [
      { shaderLocation: 0, offset: 0, format: "float32x3" },
      { shaderLocation: 1, offset: 12, format: "float32x2" },
    ];
    const pipeline = device.createRenderPipelineAsync({
      layout: device.createPipelineLayout({ bindGroupLayouts }),
      vertex: { module, entryPoint: "vs", buffers: [{ arrayStride: 20, attributes }] },
      fragment: { module, entryPoint: "fs", targets: [{ format: "rgba8unorm" }] },
      depthStencil: { format: "depth24plus", depthWriteEnabled: true, depthCompare: "less" },
    });
    return { program, pipeline: await this.within(pipeline) };
  }

  /** One at a time. */
  async draw(compiled: Compiled, values: Float32Array<ArrayBuffer>, hasNoise: boolean): Promise<ImageData> {
    const { device, readBack } = this;
    if (this.values.size < values.byteLength) {
      this.values = this.buffer(values.byteLength, GPUBufferUsage.UNIFORM);
    }
    device.queue.writeBuffer(this.values, 0, values);
    const encoder = device.createCommandEncoder();
    encoder.clearBuffer(this.overrun);
    this.render(encoder, compiled, hasNoise);
    encoder.copyTextureToBuffer({ texture: this.colour }, { buffer: readBack, bytesPerRow: 4 * SIDE }, [SIDE, SIDE]);
    encoder.copyBufferToBuffer(this.overrun, 0, readBack, FRAME_BYTES, 4);
    device.queue.submit([encoder.finish()]);
    await this.within(readBack.mapAsync(GPUMapMode.READ).catch(() => this.giveUp(LOST)));
    const bytes = new Uint8ClampedArray(readBack.getMappedRange().slice(0));
    readBack.unmap();
    if (bytes[FRAME_BYTES]) {
      const turns = compiled.program.mostTurns.toLocaleString("en");
      throw new Error(`A loop did not end within ${turns} turns, so the shader was stopped.`);
    }
    return new ImageData(bytes.subarray(0, FRAME_BYTES), SIDE, SIDE);
  }

  private render(encoder: GPUCommandEncoder, { program, pipeline }: Compiled, hasNoise: boolean): void {
    const entries = program.resources.map((each, binding) => ({
      binding,
      resource: each === "values" || each === "overrun" ? { buffer: this[each] } : this.resources.get(each, program.stage, hasNoise),
    }));
    const mesh = this.meshes[program.stage === "ball" ? "ball" : "square"];
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: this.colour.createView(), loadOp: "clear", storeOp: "store" }],
      depthStencilAttachment: { view: this.depth.createView(), depthClearValue: 1, depthLoadOp: "clear", depthStoreOp: "discard" },
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.setVertexBuffer(0, mesh.vertices);
    pass.setIndexBuffer(mesh.indices, "uint16");
    pass.drawIndexed(mesh.count);
    pass.end();
  }

  private buffer(content: number | Mesh[keyof Mesh], usage: number): GPUBuffer {
    const size = typeof content === "number" ? content : content.byteLength;
    const buffer = this.device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST });
    if (typeof content !== "number") {
      this.device.queue.writeBuffer(buffer, 0, content);
    }
    return buffer;
  }

  private async within<T>(work: Promise<T>): Promise<T> {
    let timer = 0;
    const late = new Promise((resolve) => (timer = window.setTimeout(resolve, PATIENCE_SECONDS * 1000)));
    try {
      return await Promise.race([work, late.then(() => this.giveUp(`The shader took over ${PATIENCE_SECONDS} seconds, so it was stopped.`))]);
    } finally {
      clearTimeout(timer);
    }
  }

  private giveUp(reason: string): never {
    this.isLost = true;
    this.device.destroy();
    throw new Error(reason);
  }
}
