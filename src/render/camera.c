#include <carom/render.h>
#include <cglm/vec2.h>

carom_camera carom_camera_fit(carom_vec2 size, uint32_t width, uint32_t height)
{
    const float scale = glm_min((float)width / size.x, (float)height / size.y);
    return (carom_camera){{size.x / 2, size.y / 2}, scale};
}

carom_vec2 carom_camera_to_world(carom_camera camera, uint32_t width, uint32_t height,
                                 carom_vec2 pixel)
{
    vec2 place = {camera.center.x, camera.center.y};
    vec2 from_middle = {pixel.x - (float)width / 2, pixel.y - (float)height / 2};
    glm_vec2_muladds(from_middle, 1 / camera.scale, place);
    return (carom_vec2){place[0], place[1]};
}

carom_vec2 carom_camera_to_pixel(carom_camera camera, uint32_t width, uint32_t height,
                                 carom_vec2 place)
{
    vec2 pixel = {(float)width / 2, (float)height / 2};
    vec2 from_center = {place.x - camera.center.x, place.y - camera.center.y};
    glm_vec2_muladds(from_center, camera.scale, pixel);
    return (carom_vec2){pixel[0], pixel[1]};
}
