/* An arc's `extent` is its radius, half its thickness, and the direction of one end from its axis.
 * Any other shape's is half its size along its axis and across it. */
flat in vec4 pose;
flat in vec4 extent;
flat in uint kind;
in vec4 color;
out vec4 result;

const uint ARC = 0u, SEGMENT = 1u, BOX = 2u, DISC = 3u;

float box_coverage(vec2 p)
{
    return band_coverage(extent.x, abs(p.x)) * band_coverage(extent.y, abs(p.y));
}

float round_coverage(vec2 p)
{
    p.y = abs(p.y);
    if (kind == DISC) return inside(disc_edge(extent.x), length(p)) * disc_dimming(extent.x);

    vec2 nearest = vec2(clamp(p.x, extent.y - extent.x, extent.x - extent.y), 0.);
    bool past_end = p.y * extent.z > p.x * extent.w;
    if (kind == ARC) nearest = extent.x * (past_end ? extent.zw : direction_of(p));
    return band_coverage(extent.y, distance(p, nearest));
}

void main()
{
    vec2 p = to_local(pixel_at(gl_FragCoord) - pose.xy, pose.zw);
#if defined(BOXES) && defined(ROUND)
    result = color * (kind == BOX ? box_coverage(p) : round_coverage(p));
#elif defined(BOXES)
    result = color * box_coverage(p);
#else
    result = color * round_coverage(p);
#endif
}
