/* A scene saved as a file, and within a snapshot. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "reading.h"

static scene_description *load(const char *path, const scene_overrides *overrides)
{
    scene_description *scene;
    carom_error error;
    if (scene_description_load(path, overrides, &scene, &error)) fail_msg("%s", error.message);
    return scene;
}

TEST(a_saved_scene_keeps_its_comments)
{
    scene_description *scene = read_scene("# Mine\n"
                                          "world:\n"
                                          "    size: [400, 300]  # small\n"
                                          "    gravity:\n"
                                          "    - 0\n"
                                          "    - 98\n"
                                          "\n"
                                          "# The balls\n"
                                          "fills: [{count: 10}]",
                                          "title=\"a\\tb\"", "scale_to=40", NULL);
    carom_world_def world = scene->world;
    world.gravity.y = 0.1f;
    world.friction = 0.25f;
    assert_ok(scene_description_write(scene, &world, "copy.yaml", NULL));
    char *text = text_of("copy.yaml");
    assert_string_equal(text, "# Mine\n"
                              "world:\n"
                              "    size: [400, 300]  # small\n"
                              "    gravity: [0, 0.1]\n"
                              "    friction: 0.25\n"
                              "\n"
                              "# The balls\n"
                              "fills: [{count: 10}]\n"
                              "title: \"a\\u0009b\"\n"
                              "scale_to: 40\n");
    scene_description *copy = load("copy.yaml", NULL);
    assert_memory_equal(&copy->world, &world, sizeof world);
    assert_string_equal(copy->title, "a\tb");
    free(text);
    scene_description_free(copy);
    scene_description_free(scene);
}

TEST(a_changed_anchor_leaves_its_aliases_as_they_were)
{
    scene_description *scene = read_scene(
        "world:\n  gravity: &down [0, 5]\nballs: [{velocity: *down}]\n", "world.gravity.y=7", NULL);
    assert_ok(scene_description_write(scene, NULL, "copy.yaml", NULL));
    scene_description *copy = load("copy.yaml", NULL);
    assert_pair(copy->world.gravity, 0, 7);
    assert_pair(copy->balls.items[0].def.velocity, 0, 5);
    scene_description_free(copy);
    scene_description_free(scene);
}

TEST(paths_start_from_the_scene_and_follow_a_copy)
{
    assert_ok(mkdir("one", 0777) || mkdir("two", 0777));
    put_text("one/scene.json", "{\"tables\": [\"a.csv\"]}");
    put_text("one/a.csv", "x,y\n1,2\n");
    put_text("b.csv", "x,y\n3,4\n");
    const char *setting = "tables.1=b.csv";
    scene_description *scene = load("one/scene.json", &(scene_overrides){&setting, 1});
    const char *const paths[] = {"one/copy.yaml", "two/copy.yaml", "copy.yaml"};
    for (size_t i = 0; i < 3; i++) {
        assert_ok(scene_description_write(scene, NULL, paths[i], NULL));
        scene_description *copy = load(paths[i], NULL);
        assert_true(copy->tables.items[0].balls.x[0] == 1 && copy->tables.items[1].balls.x[0] == 3);
        scene_description_free(copy);
    }
    char *text = text_of("copy.yaml");
    assert_string_equal(text, "tables: [\"one/a.csv\", \"b.csv\"]\n");
    free(text);
    scene_description_free(scene);
}

static size_t save(const char *path, const scene_overrides *overrides, uint8_t bytes[static 1000])
{
    scene_description *scene = load(path, overrides);
    byte_writer out = {.capacity = 1000};
    out.bytes = bytes;
    scene_description_save(scene, &out);
    scene_description_free(scene);
    assert_true(out.size <= out.capacity);
    return out.size;
}

TEST(a_snapshot_needs_no_table_and_names_no_folder)
{
    assert_ok(mkdir("folder", 0777));
    put_text("folder/scene.yaml", "tables: [a.csv]\nfills: {count: 10}\n");
    put_text("folder/a.csv", "x,y\n1,2\n");
    const char *first = "world.friction=0.5", *later = "title=Later";
    uint8_t bytes[1000];
    const size_t size =
        save("folder/scene.yaml", &(scene_overrides){&first, 1, true, true, 9, 40}, bytes);
    assert_null(memmem(bytes, size, "folder", strlen("folder")));
    assert_ok(unlink("folder/a.csv"));

    scene_description *scene;
    assert_ok(scene_description_restore(&(byte_reader){bytes, size}, &(scene_overrides){&later, 1},
                                        &scene, NULL));
    assert_true(scene->seed == 9 && scene->world.friction == 0.5f && scene->world.size.x == 2560);
    assert_string_equal(scene->title, "Later");
    scene_description_free(scene);
    for (size_t cut = 0; cut < size; cut++)
        assert_int_equal(scene_description_restore(&(byte_reader){bytes, cut}, NULL, &scene, NULL),
                         CAROM_ERROR_FORMAT);
}

TEST(a_snapshot_finds_its_picture_from_any_folder)
{
    put_text("scene.yaml", "reveal: photo.png\n");
    put_text("photo.png", "");
    uint8_t bytes[1000];
    const size_t size = save("scene.yaml", NULL, bytes);
    assert_ok(chdir("/"));
    scene_description *scene;
    assert_ok(scene_description_restore(&(byte_reader){bytes, size}, NULL, &scene, NULL));
    assert_ok(access(scene->reveal.picture, F_OK));
    scene_description_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_saved_scene_keeps_its_comments),
        scratch_test(a_changed_anchor_leaves_its_aliases_as_they_were),
        scratch_test(paths_start_from_the_scene_and_follow_a_copy),
        scratch_test(a_snapshot_needs_no_table_and_names_no_folder),
        scratch_test(a_snapshot_finds_its_picture_from_any_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
