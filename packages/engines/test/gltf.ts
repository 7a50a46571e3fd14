const corners = [-1, 1, 0, 1, 1, 0, -1, -1, 0, 1, -1, 0];

/** A square's positions, texture coordinates and indices, and two keys that move it 32 to the right. */
export const squareBytes = (half = 8) =>
  Buffer.concat(
    [
      Float32Array.from(corners, (side) => side * half),
      Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1),
      Uint16Array.of(0, 2, 1, 1, 2, 3),
      Float32Array.of(0, 1, 0, 0, 0, 32, 0, 0),
    ].map(({ buffer }) => Buffer.from(buffer)),
  );

/** An unlit, textured square with an animation. `more` replaces parts of the file. */
export const squareGltf = (bufferUri, imageUri, more = {}) => ({
  asset: { version: "2.0" },
  extensionsUsed: ["KHR_materials_unlit"],
  scenes: [{ nodes: [0] }],
  nodes: [{ name: "square", mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, indices: 2, material: 0 }] }],
  materials: [
    {
      pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
      alphaMode: "BLEND",
      extensions: { KHR_materials_unlit: {} },
    },
  ],
  textures: [{ source: 0 }],
  images: [{ uri: imageUri }],
  animations: [
    {
      name: "slide",
      samplers: [{ input: 3, output: 4 }],
      channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
    },
  ],
  buffers: [{ uri: bufferUri, byteLength: 124 }],
  bufferViews: [{ buffer: 0, byteLength: 124 }],
  accessors: [
    { type: "VEC3", count: 4, byteOffset: 0, min: [-16, -16, 0], max: [16, 16, 0] },
    { type: "VEC2", count: 4, byteOffset: 48 },
    { type: "SCALAR", count: 6, byteOffset: 80, componentType: 5123 },
    { type: "SCALAR", count: 2, byteOffset: 92 },
    { type: "VEC3", count: 2, byteOffset: 100 },
  ].map((accessor) => ({ bufferView: 0, componentType: 5126, ...accessor })),
  ...more,
});

/** The same square, bound to one bone. An accessor with no data is all zeros. */
export function skinnedGltf(bufferUri, imageUri) {
  const json = squareGltf(bufferUri, imageUri, {
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0, skin: 0 }, { name: "arm" }],
    skins: [{ joints: [1] }],
  });
  json.accessors.push(
    { type: "VEC4", count: 4, componentType: 5121 },
    { type: "VEC4", count: 4, componentType: 5126 },
  );
  Object.assign(json.meshes[0].primitives[0].attributes, { JOINTS_0: 5, WEIGHTS_0: 6 });
  return json;
}

/** The same square as a GLB that holds its image. */
export function squareGlb(png, half = 8, more = {}) {
  const chunk = (type, bytes, filler) => {
    const padded = Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
    return Buffer.concat([Buffer.from(Uint32Array.of(padded.length).buffer), Buffer.from(type), padded]);
  };
  const json = squareGltf(undefined, undefined, {
    images: [{ bufferView: 1, mimeType: "image/png" }],
    buffers: [{ byteLength: 124 + png.length }],
    bufferViews: [
      { buffer: 0, byteLength: 124 },
      { buffer: 0, byteOffset: 124, byteLength: png.length },
    ],
    ...more,
  });
  const body = Buffer.concat([
    chunk("JSON", Buffer.from(JSON.stringify(json)), " "),
    chunk("BIN\0", Buffer.concat([squareBytes(half), png]), 0),
  ]);
  return Buffer.concat([Buffer.from("glTF"), Buffer.from(Uint32Array.of(2, 12 + body.length).buffer), body]);
}
