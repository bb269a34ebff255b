// The sky, drawn wherever nothing else was, and the flat marks drawn over everything.

struct SkyPixel {
    @builtin(position) clip: vec4f,
    @location(0) sight: vec3f,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> SkyPixel {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let sight = globals.view_rays[0].xyz + globals.view_rays[1].xyz * corner.x + globals.view_rays[2].xyz * corner.y;
    return SkyPixel(vec4f(corner, 0.0, 1.0), sight);
}

@fragment
fn sky_pixel(in: SkyPixel) -> @location(0) vec4f {
    let sight = normalize(in.sight);
    let up = max(sight.z, 0.0);
    let low = (1.0 - up) * (1.0 - up);
    var colour = mix(globals.zenith.rgb, globals.horizon.rgb, low * low);

    let near_sun = max(dot(sight, globals.sun.xyz) * 8.0 - 7.0, 0.0);
    colour += globals.sunlight.rgb * (near_sun * near_sun * near_sun * 0.4 + saturate(near_sun * 700.0 - 695.0) * 3.0);

    // One texture read gives a cloud's shape in alpha, and the detail of its edge in red and green.
    let overhead = sight.xy / (up + 0.22) * 0.27 + globals.sun.w * vec2f(0.001, 0.0005);
    let noise = textureSampleLevel(broad_noise, repeating, overhead, 0.0);
    let density = noise.a + (noise.r + noise.g - 1.0) * 0.075;
    let shade = saturate(density * 3.4 - 2.05 + (noise.g - 0.5) * 0.5);
    let cloud = mix(globals.skylight.rgb + globals.sunlight.rgb * 0.7, globals.horizon.rgb * 0.9, shade);
    let cover = smoothstep(0.54, 0.62, density) * saturate(up * 8.0 - 0.1) * 0.94;
    return vec4f(mix(colour, min(cloud, vec3f(1.0)), cover), 1.0);
}

struct OverlayPixel {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
}

// A mark is moved towards the camera, so it stays on its pixel but passes the depth test against the ground.
@vertex
fn overlay_vertex(@location(0) position: vec3f, @location(1) colour: vec4f) -> OverlayPixel {
    let slide = 0.12 + 0.004 * length(position - globals.eye.xyz) * globals.eye.w;
    return OverlayPixel(globals.clip * vec4f(position + towards_eye(position) * slide, 1.0), colour);
}

@fragment
fn overlay_pixel(in: OverlayPixel) -> @location(0) vec4f {
    return in.colour;
}
