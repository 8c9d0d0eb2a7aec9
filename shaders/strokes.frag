flat in vec4 pose;
flat in vec3 shape;
flat in vec4 from_color;
flat in vec4 to_color;
out vec4 result;

void main()
{
    vec2 p = to_local(pixel_at(gl_FragCoord) - pose.xy, pose.zw);
    float share = clamp(p.x / shape.z, 0., 1.);
    float radius = mix(shape.x, shape.y, share), dist = length(p - vec2(share * shape.z, 0.));
    vec4 color = mix(from_color, to_color, share);

#if defined(LIGHT)
    float nearness = max(1. - dist / max(radius, 1.), 0.);
    result = vec4(color.rgb * nearness * nearness * nearness * min(radius, 1.), 0.);
#elif defined(TRAIL)
    /* Blended over what the stroke before has left here, this adds up to one coat. */
    float joint = band_coverage(shape.x, length(p));
    float rest = max(band_coverage(radius, dist) - joint, 0.);
    result = color * (rest / max(1. - joint * color.a, 1e-3));
#else
    result = color * band_coverage(radius, dist);
#endif
}
