// What a shader is drawn on. A vertex is a position and a texture coordinate, with y down.

export interface Mesh {
  vertices: Float32Array<ArrayBuffer>;
  indices: Uint16Array<ArrayBuffer>;
}

function grid(columns: number, rows: number, position: (u: number, v: number) => number[]): Mesh {
  const [vertices, indices]: [number[], number[]] = [[], []];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      vertices.push(...position(column / columns, row / rows), column / columns, row / rows);
      const [above, below] = [row * (columns + 1) + column, (row + 1) * (columns + 1) + column];
      if (row < rows && column < columns) {
        indices.push(above, below, above + 1, above + 1, below, below + 1);
      }
    }
  }
  return { vertices: new Float32Array(vertices), indices: new Uint16Array(indices) };
}

export function square(): Mesh {
  return grid(1, 1, (u, v) => [2 * u - 1, 1 - 2 * v, 0]);
}

/** It stops just short of the poles, where there is no tangent. The seam is at the back. */
export function ball(): Mesh {
  return grid(96, 48, (u, v) => {
    const [around, down] = [(2 * u - 1) * Math.PI, (0.0001 + 0.9998 * v) * Math.PI];
    return [Math.sin(down) * Math.sin(around), Math.cos(down), Math.sin(down) * Math.cos(around)];
  });
}
