layout(location = 0) in vec3 ball; /* centre and radius */
layout(location = 1) in uint ball_color;

flat out vec3 disc; /* centre and edge */
flat out vec4 color;

#if defined(BLURRED) || defined(MARKED)
layout(location = 2) in vec3 motion; /* the way during the exposure, and the angle */
#endif
#ifdef BLURRED
flat out vec3 smear; /* direction and length */
#endif
#ifdef MARKED
flat out vec2 facing;
#endif

void main()
{
    disc = vec3(ball.xy, disc_edge(ball.z));
    color = unpack_color(ball_color) * disc_dimming(ball.z);

    vec2 axis = vec2(1., 0.), way = vec2(0.);
    float reach = disc.z + .5;
#ifdef BLURRED
    way = motion.xy;
    axis = direction_of(way);
    reach += .5;
    smear = vec3(axis, length(way));
#endif
#ifdef MARKED
    facing = vec2(cos(motion.z), sin(motion.z));
#endif

#ifdef SPRITES
    /* Some drivers drop a point whose centre is outside. Moved in, it still covers its ball. */
    gl_Position = vec4(clamp(clip_position(ball.xy).xy, -.99999, .99999), 0., 1.);
    gl_PointSize = 2. * reach + max(abs(way.x), abs(way.y));
#else
    vec2 corner = quad_corner(gl_VertexID) * vec2(reach + length(way) / 2., reach);
    gl_Position = clip_position(ball.xy + from_local(corner, axis));
#endif
}
