// @shader sprite2d
// @uniform amount: f32 = 0.4
// @uniform ember: vec3<f32> = 1, 0.45, 0.1

// @wgsl
// 1 where the sprite is about to burn away, and 0 well inside what is left.
fn glow(noise: f32) -> f32 {
    return 1.0 - smoothstep(0.0, 0.08, noise - mu.amount);
}

fn effect(color: vec4f, uv: vec2f) -> vec4f {
    let noise = sampleMap_noise(localUv()).r;
    if noise < mu.amount {
        discard;
    }
    return vec4f(mix(color.rgb, mu.ember, glow(noise)), color.a);
}

// @glsl
float glow(float noise) {
    return 1.0 - smoothstep(0.0, 0.08, noise - mu.amount);
}

vec4 effect(vec4 color, vec2 uv) {
    float noise = sampleMap_noise(localUv()).r;
    if (noise < mu.amount) {
        discard;
    }
    return vec4(mix(color.rgb, mu.ember, glow(noise)), color.a);
}
