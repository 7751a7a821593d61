// What a program's bindings stand for on one device.
import { Program, Resource } from "../src/preview/protocol";
import { noise, samplePicture, white } from "./samples";

export function layoutEntry(resource: Resource, binding: number): GPUBindGroupLayoutEntry {
  const entry = { binding, visibility: GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT };
  switch (resource) {
    case "overrun":
      return { binding, visibility: GPUShaderStage.FRAGMENT, buffer: { type: "storage" } };
    case "values":
      return { ...entry, buffer: {} };
    case "clamping":
    case "repeating":
      return { ...entry, sampler: {} };
    case "comparing":
      return { ...entry, sampler: { type: "comparison" } };
    default:
      return { ...entry, texture: { sampleType: resource === "depth" ? "depth" : "float" } };
  }
}

export class Resources {
  private readonly textures = new Map<string, GPUTextureView>();

  constructor(private readonly device: GPUDevice) {}

  get(resource: Exclude<Resource, "values" | "overrun">, stage: Program["stage"], hasNoise: boolean): GPUBindingResource {
    const { device } = this;
    switch (resource) {
      case "clamping":
      case "repeating": {
        const mode = resource === "clamping" ? "clamp-to-edge" : "repeat";
        return device.createSampler({ magFilter: "linear", minFilter: "linear", addressModeU: mode, addressModeV: mode });
      }
      case "comparing":
        return device.createSampler({ compare: "always" });
      case "depth":
        return device.createTexture({ size: [1, 1], format: "depth16unorm", usage: GPUTextureUsage.TEXTURE_BINDING }).createView();
      case "picture":
        return this.texture(stage, () => samplePicture(stage));
      default:
        return resource === "map" && hasNoise ? this.texture("noise", noise) : this.texture("white", white);
    }
  }

  private texture(name: string, paint: () => ImageData): GPUTextureView {
    let view = this.textures.get(name);
    if (!view) {
      const { data, width, height } = paint();
      const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
      const texture = this.device.createTexture({ size: [width, height], format: "rgba8unorm", usage });
      this.device.queue.writeTexture({ texture }, data, { bytesPerRow: 4 * width }, [width, height]);
      this.textures.set(name, (view = texture.createView()));
    }
    return view;
  }
}
