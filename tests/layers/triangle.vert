#version 450
void main() { gl_Position = vec4(0.1 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) + 0.04 * gl_InstanceIndex - 0.9, 0, 1); }
