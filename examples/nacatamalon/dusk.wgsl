// @shader post
// @uniform shade: vec3<f32> = 0, 0, 0
// The chain in project.json adds the knob "reach".

// @wgsl
fn effect(color: vec4f, uv: vec2f) -> vec4f {
    let edge = distance(uv, vec2f(0.5)) * mu.reach;
    return vec4f(mix(color.rgb, mu.shade, edge), color.a);
}

// @glsl
vec4 effect(vec4 color, vec2 uv) {
    float edge = distance(uv, vec2(0.5)) * mu.reach;
    return vec4(mix(color.rgb, mu.shade, edge), color.a);
}
