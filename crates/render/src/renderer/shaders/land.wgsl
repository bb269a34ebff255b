// Layered terrain. The base and each masked layer are separate triangles, so plain ground reads one image.

@group(1) @binding(0) var images: texture_2d_array<f32>;
@group(1) @binding(1) var masks: texture_2d_array<f32>;
@group(1) @binding(2) var land_sampler: sampler;

override MASKED: bool = false;

struct LandPixel {
    @builtin(position) @invariant clip: vec4f,
    @location(0) uvs: vec4f,
    @location(1) light_and_sun: vec4f,
    @location(2) shadow_and_fog: vec4f,
    @location(3) @interpolate(flat) layers: vec2u,
    @location(4) sheen: f32,
    @location(5) position: vec3f,
}

@vertex
fn land_vertex(
    @location(0) local: vec3f,
    @location(1) normal_and_water: vec4f,
    @location(2) uv: vec2f,
    @location(3) layers: vec4u,
    instance: Instance,
) -> LandPixel {
    let position = local + instance.offset;
    let normal = normalize(normal_and_water.xyz);
    let water = normal_and_water.w;
    let sway = 0.02 * vec2f(sin(globals.sun.w * 0.7854), cos(globals.sun.w * 0.4712));
    // Masks do not repeat: stay half a texel inside, where the far edge cannot bleed in.
    let inset = 0.5 / f32(textureDimensions(masks).x) + 0.004;
    var out: LandPixel;
    out.clip = globals.clip * vec4f(position, 1.0);
    out.uvs = vec4f(uv + water * (sway + globals.sun.w * 0.01), mix(vec2f(inset), vec2f(1.0 - inset), vec2f(layers.xy)));
    out.light_and_sun = vec4f(sky_light(normal), sun_diffuse(normal));
    out.shadow_and_fog = vec4f(shadow_point(position, normal), fog(position));
    out.layers = layers.zw;
    out.sheen = water * 0.5 * pow(1.0 - abs(towards_eye(position).z), 4.0);
    out.position = position;
    return out;
}

@fragment
fn land_pixel(in: LandPixel) -> @location(0) vec4f {
    let colour = textureSample(images, land_sampler, in.uvs.xy, in.layers.x).rgb;
    var cover = 1.0;
    if MASKED {
        cover -= textureSampleLevel(masks, land_sampler, in.uvs.zw, in.layers.y, 0.0).r;
    }
    let sun = globals.sunlight.rgb * (in.light_and_sun.w * sun_visibility(in.shadow_and_fog.xyz));
    let lit = colour * with_lamps(in.light_and_sun.rgb + sun, lamp_light(in.position, vec3f(0.0, 0.0, 1.0)));
    return vec4f(mix(lit, globals.horizon.rgb, max(in.shadow_and_fog.w, in.sheen)), cover);
}
