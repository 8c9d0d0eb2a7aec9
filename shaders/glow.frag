uniform sampler2D source;
uniform vec2 span;  /* of the target, in the source's coordinates */
uniform vec2 pitch; /* of one of the target's pixels, in the same */
uniform float gain;
uniform vec3 floor_color;

in vec2 share;
out vec4 result;

vec3 at(vec2 place) { return textureLod(source, place, 0.).rgb; }

vec3 four_taps(vec2 place, vec2 d)
{
    return (at(place + d) + at(place - d) + at(place + vec2(d.x, -d.y)) +
            at(place - vec2(d.x, -d.y))) / 4.;
}

void main()
{
    vec2 place = share * span;
#if defined(GATHER)
    /* Every pixel counts the same, or small balls would twinkle as they move. */
    vec3 light = max(four_taps(place, pitch / 4.) - floor_color, 0.);
#elif defined(SPREAD)
    vec3 light = gain * four_taps(place, max(pitch * .375, .5 / vec2(textureSize(source, 0))));
#else
    vec3 light = at(place);
    light *= light / 4.;
#endif
#ifdef FINISH
    /* Levels off below 1/4, so that a crowd is not washed out. Its root keeps dim shades apart in
     * eight bits, which are the fastest to read. */
    light = sqrt(4. * light / (1. + 4. * max(light.r, max(light.g, light.b))));
#endif
    result = vec4(light, 0.);
}
