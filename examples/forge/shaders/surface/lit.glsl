#version 330 core

uniform sampler2D albedo;
uniform vec3 tint;
in vec2 uv;
out vec4 color;

void main() {
    color = texture(albedo, uv) * vec4(tint, 1.0);
}
