// Instanced meshes, those of the sky, their shadows, and the depth-only passes that keep the outdoors out of rooms.

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

override TEXTURED: bool = false;
// The least alpha that shows, or 0 for no test.
override ALPHA_TEST: f32 = 0.0;
override ADDITIVE: bool = false;
override WEATHER: bool = false;

const INDOOR_LIGHT = vec3f(0.52, 0.49, 0.46);

struct MeshVertex {
    @location(0) position: vec3f,
    @location(1) normal_and_glow: vec4f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
    // Image widths in one period of the clock.
    @location(4) flow: vec2i,
}

struct MeshPixel {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
    @location(1) light_and_sun: vec4f,
    @location(2) shadow_and_fog: vec4f,
    @location(3) uv: vec2f,
    @location(4) position: vec3f,
    @location(5) normal: vec3f,
}

fn instance_position(vertex: MeshVertex, instance: Instance) -> vec3f {
    return mat3x3f(instance.x, instance.y, instance.z) * vertex.position + instance.offset;
}

fn scrolled(vertex: MeshVertex) -> vec2f {
    return vertex.uv + fract(vec2f(vertex.flow) * (globals.sun.w / 4000.0));
}

@vertex
fn mesh_vertex(vertex: MeshVertex, instance: Instance) -> MeshPixel {
    let position = instance_position(vertex, instance);
    let normal = normalize(mat3x3f(instance.x, instance.y, instance.z) * vertex.normal_and_glow.xyz + 1e-6);
    let indoors = step(0.5, instance.look.y);
    let highlight = step(0.25, instance.look.y - indoors * 0.5);
    let glow = max(vertex.normal_and_glow.w, instance.look.z);
    let diffuse = instance.look.w;
    let room = INDOOR_LIGHT * (1.0 + dot(normal, vec3f(0.10, -0.16, 0.14)));
    let light = max(mix(sky_light(normal), room, indoors) * diffuse, vec3f(glow)) + highlight * 0.35;
    var out: MeshPixel;
    out.clip = globals.clip * vec4f(position, 1.0);
    out.colour = vertex.colour * vec4f(1.0, 1.0, 1.0, instance.look.x);
    out.light_and_sun = vec4f(light, sun_diffuse(normal) * (1.0 - indoors) * (1.0 - glow) * diffuse);
    out.shadow_and_fog = vec4f(shadow_point(position, normal), fog(position));
    out.uv = scrolled(vertex);
    out.position = position;
    out.normal = normal;
    return out;
}

@fragment
fn mesh_pixel(in: MeshPixel) -> @location(0) vec4f {
    var colour = in.colour;
    if TEXTURED {
        let texel = textureSample(image, image_sampler, in.uv);
        if ALPHA_TEST > 0.0 && texel.a < ALPHA_TEST {
            discard;
        }
        colour *= select(texel, vec4f(texel.rgb, 1.0), ALPHA_TEST > 0.0);
    }
    let fog = in.shadow_and_fog.w;
    if ADDITIVE {
        return vec4f(colour.rgb, colour.a * (1.0 - fog));
    }
    let sun = globals.sunlight.rgb * (in.light_and_sun.w * sun_visibility(in.shadow_and_fog.xyz));
    let light = min(with_lamps(in.light_and_sun.rgb + sun, lamp_light(in.position, in.normal)), vec3f(1.35));
    return vec4f(mix(colour.rgb * light, globals.horizon.rgb, fog), colour.a);
}

struct SkyMeshPixel {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
    @location(1) uv: vec2f,
}

// Whatever its size, the sky lies behind everything, and the weather before all that is not sheltered.
@vertex
fn sky_mesh_vertex(vertex: MeshVertex, instance: Instance) -> SkyMeshPixel {
    let clip = globals.clip * vec4f(instance_position(vertex, instance), 1.0);
    let depth = select(0.0, clip.z / max(globals.fog.z, 0.1), WEATHER);
    let normal = normalize(mat3x3f(instance.x, instance.y, instance.z) * vertex.normal_and_glow.xyz + 1e-6);
    let glow = select(vertex.normal_and_glow.w, instance.look.z, instance.look.z > 0.0);
    let lit = (globals.skylight.rgb + globals.sunlight.rgb * sun_diffuse(normal)) * instance.look.w;
    let colour = vertex.colour * vec4f(min(glow + lit, vec3f(1.0)), instance.look.x);
    return SkyMeshPixel(vec4f(clip.xy, depth * clip.w, clip.w), colour, scrolled(vertex));
}

@fragment
fn sky_mesh_pixel(in: SkyMeshPixel) -> @location(0) vec4f {
    if TEXTURED {
        return in.colour * textureSample(image, image_sampler, in.uv);
    }
    return in.colour;
}

struct DepthPixel {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn depth_vertex(vertex: MeshVertex, instance: Instance) -> DepthPixel {
    return DepthPixel(globals.clip * vec4f(instance_position(vertex, instance), 1.0), vertex.uv);
}

// The mesh's outline at the far plane, which resets the depth buffer under it.
@vertex
fn erase_vertex(vertex: MeshVertex, instance: Instance) -> DepthPixel {
    let clip = globals.clip * vec4f(instance_position(vertex, instance), 1.0);
    return DepthPixel(vec4f(clip.xy, 0.0, clip.w), vertex.uv);
}

@fragment
fn shadow_pixel(in: DepthPixel) {
    if textureSample(image, image_sampler, in.uv).a < ALPHA_TEST {
        discard;
    }
}
