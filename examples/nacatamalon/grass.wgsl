// @shader mesh3d
// @uniform wind: vec2<f32> = 0.12, 0.05
// @uniform tipColor: vec3<f32> = 0.8, 0.9, 0.4

fn vertex(pos: vec3f, ctx: VertContext) -> vec3f {
    let sway = mu.wind * sin(mu.time * 2.0 + ctx.origin.x) * pos.y;
    carry = vec4f(saturate(pos.y));
    return pos + vec3f(sway.x, 0.0, sway.y);
}

fn effect(surface: vec4f, ctx: FragContext) -> vec4f {
    let blade = mix(surface.rgb, mu.tipColor, ctx.carry.x);
    return vec4f(blade * ctx.light + ctx.shine, surface.a);
}
