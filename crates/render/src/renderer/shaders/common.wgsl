// What all shaders share. Colours stay gamma-encoded throughout, because the art was made for that.
// As much as possible is computed per vertex, because pixels are the main cost on a software renderer.

// The fields are described in lamps.rs.
struct Lamp {
    position: vec3f,
    reach: f32,
    colour: vec3f,
    floor_and_ceiling: u32,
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
    fog: vec4f,
    // These are described in lamps.rs.
    lamp_grid: vec4f,
    lamp_strips: array<vec4u, 128>,
    lamps: array<Lamp, 128>,
    lamp_walls: array<vec4u, 512>,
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
    // The fields are described in draw_list.rs.
    @location(12) look: vec4f,
}

fn towards_eye(position: vec3f) -> vec3f {
    return normalize(globals.eye.xyz - position * globals.eye.w);
}

// How much of the fog's colour covers a point.
fn fog(position: vec3f) -> f32 {
    let distance = length(position - globals.eye.xyz);
    let edge = smoothstep(0.55, 1.0, distance * globals.horizon.w);
    return mix(saturate((distance - globals.fog.x) * globals.fog.y), 1.0, edge);
}

// Light from the sky above and reflected by the ground below.
fn sky_light(normal: vec3f) -> vec3f {
    return globals.skylight.rgb * mix(vec3f(0.80, 0.74, 0.60), vec3f(1.0), normal.z * 0.5 + 0.5);
}

fn sun_diffuse(normal: vec3f) -> f32 {
    return max(dot(normal, globals.sun.xyz), 0.0);
}

const LAMP_STRIPS = 64u;

const BEARINGS = 64u;

// The distance from a lamp to the wall on one of its bearings, as a fraction of its reach.
fn wall_distance(lamp: u32, bearing: u32) -> f32 {
    let word = globals.lamp_walls[lamp * 4u + (bearing >> 4u)][(bearing >> 2u) & 3u];
    return f32((word >> ((bearing & 3u) * 8u)) & 255u) / 255.0;
}

// 1 inside the space that a lamp lights, and 0 beyond its walls, floor and ceiling. See lit_space.rs.
fn lamp_visibility(index: u32, lamp: Lamp, away: vec3f) -> f32 {
    let east = away.x / (abs(away.x) + abs(away.y) + 1e-6);
    let turn = select(3.0 + east, 1.0 - east, away.y >= 0.0) * (f32(BEARINGS) / 4.0);
    let bearing = u32(turn);
    let wall = mix(wall_distance(index, bearing % BEARINGS), wall_distance(index, (bearing + 1u) % BEARINGS), fract(turn));
    let floor = f32(lamp.floor_and_ceiling & 0xFFFFu) * 0.01;
    let ceiling = f32(lamp.floor_and_ceiling >> 16u) * 0.01;
    // The light fades slowly below the floor, because stairs and ramps lead down from it.
    let upright = min((floor + away.z) * 0.6, (ceiling - away.z) * 5.0);
    return saturate(min((wall * lamp.reach - length(away.xy)) * 6.0, upright) + 1.0);
}

fn light_from(index: u32, position: vec3f, normal: vec3f) -> vec3f {
    let lamp = globals.lamps[index];
    let to = lamp.position - position;
    let squared = dot(to, to) + 0.01;
    let left = max(1.0 - squared / (lamp.reach * lamp.reach), 0.0);
    let facing = max(dot(normal, to) * inverseSqrt(squared) * 0.65 + 0.35, 0.0);
    // The point is lifted off its surface, so that a wall shades its far side and not its near one.
    let lifted = normal * min(0.3, 0.1 * lamp.reach) - to;
    return lamp.colour * (left * left * facing * lamp_visibility(index, lamp, lifted));
}

// Lamps fill only the room that other light leaves, so that a pale wall keeps its texture however many shine on it.
fn with_lamps(light: vec3f, lamps: vec3f) -> vec3f {
    if !LAMPS {
        return light;
    }
    return light + max(1.1 - light, vec3f(0.0)) * lamps / (0.35 + 0.8 * lamps);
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
                light += light_from(word * 32u + lowest_bit(near), position, normal);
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
