#version 300 es
precision highp float;

flat in vec4 tint;
flat in vec3 light;
flat in int tile;
in vec2 uv;
in float occlusion;
uniform sampler2D map;
uniform float outlineWidth;
uniform vec3 outlineColor;
#ifdef USE_FOG
in vec3 viewPosition;
uniform vec3 fogColor;
uniform float fogNear, fogFar;
#endif
out vec4 fragment;

const float TILE_SIDE = 128.0;

#ifdef USE_MAP
// Stays half a texel inside the tile, so that its neighbours in the atlas do not show.
vec4 texel() {
    int columns = max(textureSize(map, 0).x / int(TILE_SIDE), 1);
    float level = clamp(log2(max(length(dFdx(uv)), length(dFdy(uv))) * TILE_SIDE), 0.0, 7.0);
    float margin = 0.5 * exp2(ceil(level)) / TILE_SIDE;
    vec2 place = vec2(tile % columns, tile / columns) + clamp(uv, margin, 1.0 - margin);
    return textureLod(map, place / float(columns), level);
}
#else
vec4 texel() { return vec4(1.0); }
#endif

void main() {
    vec4 color = tint * texel();
#ifdef CUTOUT
    if (color.a < 0.5) discard;
#endif
#ifdef BLENDED
    if (color.a < 0.02) discard;
#else
    color.a = 1.0;
#endif
#ifdef USE_OUTLINE
    vec2 toEdge = min(uv, 1.0 - uv) * TILE_SIDE;
    color.rgb = mix(outlineColor, color.rgb, smoothstep(outlineWidth - 2.5, outlineWidth, min(toEdge.x, toEdge.y)));
#endif
    // The same as lighting the colour decoded with a gamma of 2.2, and encoding it again.
    color.rgb *= pow(max(light * clamp(occlusion, 0.25, 1.0), 0.0), vec3(1.0 / 2.2));
#ifdef USE_FOG
    color.rgb = mix(color.rgb, fogColor, smoothstep(fogNear, fogFar, length(viewPosition)));
#endif
    fragment = color;
}
