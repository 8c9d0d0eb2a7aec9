uniform sampler2D texels; /* of all images, end to end */

flat in vec2 corner;
flat in ivec2 rows;
flat in vec4 tint;
out vec4 result;

void main()
{
    ivec2 p = ivec2(pixel_at(gl_FragCoord) - corner);
    int index = rows.x + p.y * rows.y + p.x, width = textureSize(texels, 0).x;
    vec4 texel = texelFetch(texels, ivec2(index % width, index / width), 0);
    result = vec4(texel.rgb, 1.) * texel.a * tint;
}
