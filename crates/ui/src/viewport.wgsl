@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

// One triangle that covers the viewport.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv);
}

@fragment
fn copy(in: Corner) -> @location(0) vec4<f32> {
    return vec4(textureSampleLevel(picture, picture_sampler, in.uv, 0.0).rgb, 1.0);
}

// For a window that encodes what is written to it.
@fragment
fn decode(in: Corner) -> @location(0) vec4<f32> {
    let encoded = textureSampleLevel(picture, picture_sampler, in.uv, 0.0).rgb;
    return vec4(select(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, encoded < vec3(0.04045)), 1.0);
}
