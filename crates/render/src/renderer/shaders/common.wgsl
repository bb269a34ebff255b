// What all shaders share. Colours stay gamma-encoded throughout, because the art was made for that.
// As much as possible is computed per vertex, because pixels are the main cost on a software renderer.

struct Lamp {
    position: vec4f,
    colour: vec4f,
}

// The fields are described in globals.rs.
struct Globals {
    clip: mat4x4f,
    shadow: mat4x4f,
    eye: vec4f,
    view_rays: array<vec4f, 3>,
    sun: vec4f,
    sunlight: vec4f,
    skylight: vec4f,
    zenith: vec4f,
    horizon: vec4f,
    // These are described in lamps.rs.
    lamp_grid: vec4f,
    lamp_strips: array<vec4u, 128>,
    lamps: array<Lamp, 128>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var shadow_map: texture_depth_2d;
@group(0) @binding(2) var shadow_sampler: sampler_comparison;
@group(0) @binding(3) var detail_noise: texture_2d<f32>;
@group(0) @binding(4) var broad_noise: texture_2d<f32>;
@group(0) @binding(5) var repeating: sampler;

override SHADOWS: bool = false;
override LAMPS: bool = false;

struct Instance {
    @location(8) x: vec3f,
    @location(9) y: vec3f,
    @location(10) z: vec3f,
    @location(11) offset: vec3f,
    @location(12) look: vec4f,
}

fn towards_eye(position: vec3f) -> vec3f {
    return normalize(globals.eye.xyz - position * globals.eye.w);
}

// How much of the fog's colour covers a point.
fn fog(position: vec3f) -> f32 {
    let far = min(length(position - globals.eye.xyz) * globals.horizon.w, 1.0);
    return 0.3 * far + 0.7 * smoothstep(0.55, 1.0, far);
}

// Light from the sky above and reflected by the ground below.
fn sky_light(normal: vec3f) -> vec3f {
    return globals.skylight.rgb * mix(vec3f(0.80, 0.74, 0.60), vec3f(1.0), normal.z * 0.5 + 0.5);
}

fn sun_diffuse(normal: vec3f) -> f32 {
    return max(dot(normal, globals.sun.xyz), 0.0);
}

const LAMP_STRIPS = 64u;

fn light_from(lamp: Lamp, position: vec3f, normal: vec3f) -> vec3f {
    let to = lamp.position.xyz - position;
    let squared = dot(to, to) + 0.01;
    let left = max(1.0 - squared * lamp.position.w, 0.0);
    let facing = max(dot(normal, to) * inverseSqrt(squared) * 0.65 + 0.35, 0.0);
    return lamp.colour.rgb * (left * left * facing);
}

// The number of the lowest bit that is set, from a float's exponent: older OpenGL has no firstTrailingBit.
fn lowest_bit(bits: u32) -> u32 {
    return (bitcast<u32>(f32(bits & ~(bits - 1u))) >> 23u) - 127u;
}

fn lamp_light(position: vec3f, normal: vec3f) -> vec3f {
    var light = vec3f(0.0);
    if LAMPS {
        let on_grid = (position.xy - globals.lamp_grid.xy) * globals.lamp_grid.zw;
        let strip = min(vec2u(max(on_grid, vec2f(0.0))), vec2u(LAMP_STRIPS - 1u));
        for (var word = 0u; word * 32u < u32(globals.zenith.w); word++) {
            var near = globals.lamp_strips[strip.x][word] & globals.lamp_strips[LAMP_STRIPS + strip.y][word];
            for (; near != 0u; near &= near - 1u) {
                light += light_from(globals.lamps[word * 32u + lowest_bit(near)], position, normal);
            }
        }
    }
    return light;
}

// Where a point lies in the shadow map, lifted off its surface so that it does not shade itself.
fn shadow_point(position: vec3f, normal: vec3f) -> vec3f {
    let lifted = position + (normal * 1.5 + globals.sun.xyz) * globals.sunlight.w;
    let clip = globals.shadow * vec4f(lifted, 1.0);
    return vec3f(clip.x * 0.5 + 0.5, 0.5 - clip.y * 0.5, clip.z);
}

// 0 in shadow, 1 in the sun. Shadows fade out towards the edge of their map.
fn sun_visibility(at: vec3f) -> f32 {
    if !SHADOWS {
        return 1.0;
    }
    let edge = max(abs(at.x - 0.5), abs(at.y - 0.5));
    return max(textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy, at.z), saturate(edge * 10.0 - 4.0));
}

// For the programs that write only depth.
@fragment
fn no_pixel() -> @location(0) vec4f {
    return vec4f(0.0);
}
