layout(location = 0) in vec4 start_corners;
layout(location = 1) in vec4 end_corners;
layout(location = 2) in vec4 piece_pose;
layout(location = 3) in vec4 piece_extent;
layout(location = 4) in uvec3 colors_and_kind;

flat out vec4 pose; /* centre and axis */
flat out vec4 extent;
flat out uint kind;
out vec4 color;

void main()
{
    bool at_end = gl_VertexID >= 2;
    vec4 corners = at_end ? end_corners : start_corners;
    gl_Position = clip_position((gl_VertexID & 1) == 1 ? corners.zw : corners.xy);
    pose = piece_pose;
    extent = piece_extent;
    kind = colors_and_kind.z;
    color = unpack_color(at_end ? colors_and_kind.y : colors_and_kind.x);
}
