uniform sampler2D source;

in vec2 share;
out vec4 result;

void main()
{
    result = texelFetch(source, ivec2(share * vec2(textureSize(source, 0))), 0);
#ifdef ENCODE
    /* Added light has no opacity of its own, and takes the least that holds it. */
    float opacity = max(max(result.a, result.r), max(result.g, result.b));
    vec3 light = result.rgb / max(opacity, 1e-6);
    vec3 curve = 1.055 * pow(light, vec3(1. / 2.4)) - .055;
    result = vec4(mix(curve, 12.92 * light, lessThan(light, vec3(.0031308))), 1.) * opacity;
#endif
}
