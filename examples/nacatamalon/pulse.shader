{
  "format": 1,
  "kind": "shadergraph",
  "target": "sprite2d",
  "nodes": [
    { "id": "sprite", "type": "surface", "pos": [0, 0] },
    { "id": "flash", "type": "const.color", "pos": [0, 120], "params": { "value": [1, 0.2, 0.2, 1] } },
    { "id": "clock", "type": "time", "pos": [0, 240] },
    { "id": "beat", "type": "fract", "pos": [200, 240] },
    { "id": "blend", "type": "mix", "pos": [400, 120] },
    { "id": "output", "type": "output.color", "pos": [600, 120] }
  ],
  "edges": [
    { "from": "clock", "out": "value", "to": "beat", "in": "a" },
    { "from": "flash", "out": "value", "to": "blend", "in": "a" },
    { "from": "sprite", "out": "value", "to": "blend", "in": "b" },
    { "from": "beat", "out": "value", "to": "blend", "in": "t" },
    { "from": "blend", "out": "value", "to": "output", "in": "color" }
  ]
}
