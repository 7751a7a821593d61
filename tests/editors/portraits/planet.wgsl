// @shader mesh3d
// @uniform level: f32 = 0.4
// @uniform sea: vec3<f32> = 0.08, 0.36, 0.72
// @uniform spin: f32 = 0.02

fn vertex(pos: vec3f, ctx: VertContext) -> vec3f {
    let uv = ctx.uv + vec2f(mu.time * mu.spin, 0.0);
    let height = sampleMap_height(uv).r - mu.level;
    carry = vec4f(uv, 0.0, 0.0);
    return pos * (1.0 + 0.12 * max(height, 0.0));
}

fn effect(surface: vec4f, ctx: FragContext) -> vec4f {
    let h = sampleMap_height(ctx.carry.xy).r - mu.level;
    let sand = vec3f(0.9, 0.82, 0.55);
    let grass = vec3f(0.22, 0.58, 0.25);
    var land = mix(sand, grass, smoothstep(0.0, 0.05, h));
    land = mix(land, vec3f(1.0), smoothstep(0.2, 0.3, h));

    let water = mu.sea * (1.0 + 0.6 * exp(25.0 * h));
    let isLand = smoothstep(-0.004, 0.004, h);
    let lit = mix(water, land, isLand) * ctx.light;
    let rim = pow(1.0 - dot(ctx.normal, ctx.viewDir), 3.0);
    let air = vec3f(0.3, 0.55, 1.0) * rim;
    return vec4f(lit + air + ctx.shine * (1.0 - isLand), 1);
}
