layout(location = 0) in vec4 box; /* top left corner and size */
layout(location = 1) in uvec2 texel_and_tint;

flat out vec2 corner;
flat out ivec2 rows; /* the first texel, and the width */
flat out vec4 tint;

void main()
{
    gl_Position = clip_position(box.xy + box.zw * (quad_corner(gl_VertexID) + 1.) / 2.);
    corner = box.xy;
    rows = ivec2(texel_and_tint.x, box.z);
    tint = unpack_color(texel_and_tint.y);
}
