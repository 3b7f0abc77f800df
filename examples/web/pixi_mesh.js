// A Pixi 8 container that shows Anima's triangles, with a mesh for each batch. Copy it into a game.
import { Buffer, BufferUsage, Container, Geometry, Mesh, Shader } from "pixi.js";

const vertex = `
  in vec2 aPosition;
  in vec4 aColor;
  out vec4 vColor;
  uniform mat3 uProjectionMatrix;
  uniform mat3 uWorldTransformMatrix;
  uniform mat3 uTransformMatrix;
  void main() {
    vec3 at = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.0);
    gl_Position = vec4(at.xy, 0.0, 1.0);
    vColor = aColor;
  }`;

/** @param {string} premultiplied */
function shaderOf(premultiplied) {
  const fragment = `
    in vec4 vColor;
    uniform vec4 uColor;
    void main() { gl_FragColor = ${premultiplied} * uColor; }`;
  return Shader.from({ gl: { vertex, fragment } });
}

export class AnimaMesh extends Container {
  #vertices = new Buffer({
    data: new Uint8Array(12),
    usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
  });
  // Pixi blends premultiplied colour, which Anima gives only in `multiply` and `screen`.
  #straight = shaderOf("vec4(vColor.rgb * vColor.a, vColor.a)");
  #premultiplied = shaderOf("vColor");

  /** @param {ReturnType<typeof import("anima").buildMesh>} built */
  show({ vertices, indices, batches }) {
    this.#vertices.data = vertices.slice();
    while (this.children.length < batches.length) this.addChild(this.#newMesh());
    this.children.forEach((mesh, i) => {
      mesh.visible = i < batches.length;
      if (!mesh.visible) return;
      const { blend, firstIndex, indexCount } = batches[i];
      mesh.geometry.indexBuffer.data = indices.slice(firstIndex, firstIndex + indexCount);
      mesh.shader =
        blend === "multiply" || blend === "screen" ? this.#premultiplied : this.#straight;
      mesh.blendMode = blend;
    });
  }

  #newMesh() {
    const attributes = {
      aPosition: { buffer: this.#vertices, format: "float32x2", stride: 12, offset: 0 },
      aColor: { buffer: this.#vertices, format: "unorm8x4", stride: 12, offset: 8 },
    };
    const geometry = new Geometry({ attributes, indexBuffer: new Uint32Array(3) });
    return new Mesh({ geometry, shader: this.#straight });
  }
}
