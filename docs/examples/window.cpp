// The renderer in a C++ program that has its own window and its own OpenGL loader.
// `window N` closes after N frames.
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <carom/carom.h>

namespace
{

carom_error error;

void check(bool ok)
{
    if (!ok) throw std::runtime_error(error.message);
}

void draw(carom_renderer *renderer, const carom_world *world, carom_vec2 size, GLFWwindow *window)
{
    int width = 0, height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    if (width == 0 || height == 0) return;
    glClearColor(0.02f, 0.03f, 0.08f, 1); // the program's own drawing
    glClear(GL_COLOR_BUFFER_BIT);

    carom_picture picture;
    carom_picture_init(&picture);
    picture.width = static_cast<uint32_t>(width);
    picture.height = static_cast<uint32_t>(height);
    picture.camera = carom_camera_fit(size, picture.width, picture.height);
    picture.background = 0; // transparent
    carom_balls balls;
    carom_balls_init(&balls);
    carom_world_balls(world, &balls);

    check(carom_renderer_begin(renderer, &picture, &error) == CAROM_OK);
    check(carom_renderer_draw_balls(renderer, &balls, nullptr, &error) == CAROM_OK);
    check(carom_renderer_end(renderer, &error) == CAROM_OK);
}

void show(GLFWwindow *window, long frames)
{
    carom_world_def def;
    carom_world_def_init(&def);
    const std::unique_ptr<carom_world, decltype(&carom_world_destroy)> world(
        carom_world_create(&def, &error), carom_world_destroy);
    check(world != nullptr);
    carom_fill_def fill;
    carom_fill_def_init(&fill);
    fill.count = 2000;
    fill.radius = {3, 6};
    fill.velocity_spread = 80;
    check(carom_world_fill(world.get(), &fill, nullptr, &error) == CAROM_OK);

    const std::unique_ptr<carom_renderer, decltype(&carom_renderer_destroy)> renderer(
        carom_renderer_create(glfwGetProcAddress, &error), carom_renderer_destroy);
    check(renderer != nullptr);
    for (long frame = 0; frame != frames && !glfwWindowShouldClose(window); frame++) {
        check(carom_world_step(world.get(), &error) == CAROM_OK);
        draw(renderer.get(), world.get(), def.size, window);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

} // namespace

int main(int argc, char **argv)
{
    int status = EXIT_SUCCESS;
    try {
        if (!glfwInit()) throw std::runtime_error("there is no display");
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        GLFWwindow *window = glfwCreateWindow(1280, 720, "Carom", nullptr, nullptr);
        if (!window) throw std::runtime_error("there is no OpenGL 3.3");
        glfwMakeContextCurrent(window);
        glfwSwapInterval(1);
        gladLoadGL(glfwGetProcAddress);
        show(window, argc > 1 ? std::atol(argv[1]) : -1);
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        status = EXIT_FAILURE;
    }
    glfwTerminate();
    return status;
}
