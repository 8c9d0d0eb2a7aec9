layout(location = 0) in vec4 ends;
layout(location = 1) in vec2 end_radii;
layout(location = 2) in uvec2 end_colors;

flat out vec4 pose;  /* start and direction */
flat out vec3 shape; /* the two radii, and the length */
flat out vec4 from_color;
flat out vec4 to_color;

void main()
{
    vec2 way = ends.zw - ends.xy, corner = quad_corner(gl_VertexID);
    pose = vec4(ends.xy, direction_of(way));
    shape = vec3(end_radii, max(length(way), 1e-4));
    from_color = unpack_color(end_colors.x);
    to_color = unpack_color(end_colors.y);

    vec2 reach = max(end_radii, .5) + .5;
    float along = corner.x < 0. ? -reach.x : shape.z + reach.y;
#ifdef TRAIL
    /* All that lies behind the start is inside the disc that is left out. */
    along = max(along, 0.);
#endif
    vec2 local = vec2(along, corner.y * max(reach.x, reach.y));
    gl_Position = clip_position(ends.xy + from_local(local, pose.zw));
}
