#version 300 es
// Blocks are lit by the ambient colour and the first directional light, as in Codea. src/voxels/mesh.rs packs blockData.

in vec3 position, blockData;
in vec4 instanceRow0, instanceRow1, instanceRow2;
uniform mat4 viewMatrix, projectionMatrix;
uniform vec3 ambientLightColor;
#if NUM_DIR_LIGHTS > 0
struct CraftLight { vec3 direction, color; };
uniform CraftLight directionalLights[NUM_DIR_LIGHTS];
#endif
flat out vec4 tint;
flat out vec3 light;
flat out int tile;
out vec2 uv;
out float occlusion;
#ifdef USE_FOG
out vec3 viewPosition;
#endif

void main() {
    ivec3 bits = ivec3(blockData);
    tint = vec4(bits.x >> 16, (bits.x >> 8) & 255, bits.x & 255, bits.y >> 16) / 255.0;
    uv = vec2(bits.y & 255, (bits.y >> 8) & 255) / 255.0;
    tile = bits.z >> 5;
    occlusion = 0.25 + 0.25 * float(bits.z & 3);

    vec4 inView = viewMatrix * vec4(vec4(position, 1.0) * mat3x4(instanceRow0, instanceRow1, instanceRow2), 1.0);
    gl_Position = projectionMatrix * inView;
#ifdef USE_FOG
    viewPosition = inView.xyz;
#endif

#if NUM_DIR_LIGHTS > 0
    ivec3 face = ivec3((bits.z >> 2) & 7);
    vec3 normal = vec3(equal(face, ivec3(0, 4, 1))) - vec3(equal(face, ivec3(2, 5, 3)));
    normal = normalize(mat3(viewMatrix) * (normal * mat3(instanceRow0.xyz, instanceRow1.xyz, instanceRow2.xyz)));
    light = ambientLightColor + max(dot(normal, directionalLights[0].direction), 0.0) * directionalLights[0].color;
#else
    light = ambientLightColor + 1.0;
#endif
}
