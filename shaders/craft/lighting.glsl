// The colour of a surface under the scene's lights. Surface colours are decoded with a gamma of 2.2, lit in view space,
// and encoded again. The colours of lights are taken as linear, and the ambient colour comes decoded.

const float CRAFT_GAMMA = 2.2;

#ifdef USE_ENVMAP
uniform samplerCube envMap;
#endif

#ifndef USE_LIGHTING
vec3 craftShade(SurfaceOutput o) { return o.diffuse + o.emission * o.emissive; }
#else

struct CraftLight { vec3 position, direction, color; float distance, decay, coneCos, penumbraCos; };
uniform vec3 ambientLightColor;
#if NUM_DIR_LIGHTS > 0
uniform CraftLight directionalLights[NUM_DIR_LIGHTS];
#endif
#if NUM_POINT_LIGHTS > 0
uniform CraftLight pointLights[NUM_POINT_LIGHTS];
#endif
#if NUM_SPOT_LIGHTS > 0
uniform CraftLight spotLights[NUM_SPOT_LIGHTS];
#endif

vec3 craftLinear(vec3 color) { return pow(max(color, 0.0), vec3(CRAFT_GAMMA)); }

#ifdef USE_CUSTOM_LIGHTING
struct Light { vec4 direction; vec3 color; };
vec3 lighting(in Input IN, in Light light);
vec3 craftReflect(SurfaceOutput o, vec4 toLight, vec3 color) { return lighting(inputData, Light(toLight, color)); }
#else
// Lambert's diffuse term, and a highlight with Schlick's Fresnel term.
vec3 craftReflect(SurfaceOutput o, vec4 toLight, vec3 color) {
    vec3 toEye = normalize(inputData.viewPosition), halfway = normalize(toLight.xyz + toEye);
    float nl = saturate(dot(o.normal, toLight.xyz)), nh = saturate(dot(o.normal, halfway));
    vec3 fresnel = mix(o.specular, vec3(1.0), pow(1.0 - saturate(dot(toLight.xyz, halfway)), 5.0));
#ifdef CRAFT_BLINN_PHONG
    // The Specular material has no metalness, and keeps its specular map's value there.
    float highlight = o.metalness * (o.shininess + 2.0) / 8.0 * pow(max(nh, EPSILON), o.shininess);
#else
    // The GGX distribution, with Smith's height-correlated visibility.
    float a2 = pow(o.roughness, 4.0), nv = saturate(dot(o.normal, toEye));
    float spread = 1.0 - nh * nh * (1.0 - a2);
    float visibility = 0.5 / max(nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2)), EPSILON);
    float highlight = visibility * a2 / max(spread * spread, 1e-12);
#endif
    return color * nl * (o.diffuse + fresnel * highlight);
}
#endif

vec3 craftNearLight(SurfaceOutput o, CraftLight light, bool isSpot) {
    vec3 toLight = light.position + inputData.viewPosition;
    float reach = light.distance > 0.0 ? 1.0 - length(toLight) / light.distance : 1.0;
    float strength = reach > 0.0 ? pow(reach, light.decay) : 0.0;
    toLight = normalize(toLight);
    if (isSpot) strength *= smoothstep(light.coneCos, light.penumbraCos, dot(toLight, light.direction));
    return craftReflect(o, vec4(toLight, 1.0), light.color * strength);
}

vec3 craftDirectLight(SurfaceOutput o) {
    vec3 sum = vec3(0.0);
#if NUM_DIR_LIGHTS > 0
    for (int i = 0; i < NUM_DIR_LIGHTS; i++) {
        sum += craftReflect(o, vec4(directionalLights[i].direction, 0.0), directionalLights[i].color);
    }
#endif
#if NUM_POINT_LIGHTS > 0
    for (int i = 0; i < NUM_POINT_LIGHTS; i++) sum += craftNearLight(o, pointLights[i], false);
#endif
#if NUM_SPOT_LIGHTS > 0
    for (int i = 0; i < NUM_SPOT_LIGHTS; i++) sum += craftNearLight(o, spotLights[i], true);
#endif
    return sum;
}

#ifdef USE_ENVMAP
uniform float envMapIntensity;

// Craft's cube maps are stored upside down.
vec3 craftEnvironment(vec3 direction, float level) {
    vec3 inWorld = mat3(inverseViewMatrix) * direction;
    return craftLinear(textureLod(envMap, inWorld * vec3(1.0, -1.0, 1.0), level).rgb) * envMapIntensity;
}

// A rougher surface reads a smaller mipmap. The share that it reflects is Karis's fit for mobile GPUs.
vec3 craftEnvironmentLight(SurfaceOutput o) {
    vec3 toEye = normalize(inputData.viewPosition);
    float nv = saturate(dot(o.normal, toEye)), smoothness = 1.0 - o.roughness;
    float level = clamp(7.2 - 0.5 * log2(pow(2.0 / (o.roughness * o.roughness) - 2.0 + EPSILON, 2.0) + 1.0), 0.0, 8.0);
    float edge = min(smoothness * smoothness, exp2(-9.28 * nv)) * smoothness + 0.0425 - 0.0275 * o.roughness;
    vec3 share = o.specular * (1.04 * (1.0 - edge) - 0.572 * o.roughness) + 1.04 * edge + 0.022 * o.roughness - 0.04;
    vec3 light = craftEnvironment(reflect(-toEye, o.normal), level) * share;
#ifndef CRAFT_INSTANCED
    // In Codea the environment lights the diffuse colour of a surface shader, and not that of Standard.
    light += craftEnvironment(o.normal, 8.0) * o.diffuse;
#endif
    return light;
}
#endif

vec3 craftShade(SurfaceOutput o) {
#ifdef USE_CUSTOM_LIGHTING
    return craftDirectLight(o) + o.emission * o.emissive;
#else
    o.diffuse = craftLinear(o.diffuse);
#ifndef CRAFT_BLINN_PHONG
    o.roughness = clamp(o.roughness, 0.04, 1.0);
    o.specular = mix(vec3(0.04), o.diffuse, o.metalness);
    o.diffuse *= 1.0 - o.metalness;
#endif
    vec3 indirect = ambientLightColor * o.diffuse;
#ifdef USE_ENVMAP
    indirect += craftEnvironmentLight(o);
#endif
    vec3 light = craftDirectLight(o) + indirect * o.occlusion + o.emission * o.emissive;
    return pow(max(light, 0.0), vec3(1.0 / CRAFT_GAMMA));
#endif
}
#endif
