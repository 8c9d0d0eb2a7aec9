/* A step hook: a kicker that sends the lowest ball back up, twice a second. */
#include <stdio.h>

#include <carom/world.h>

typedef struct {
    float speed;
    int steps, kicks;
} kicker;

static carom_status kick(carom_world *world, void *data, carom_error *error)
{
    kicker *self = data;
    if (++self->steps % 30 != 0) return CAROM_OK;

    carom_balls balls;
    carom_balls_init(&balls);
    carom_world_balls(world, &balls);
    if (balls.count == 0) return CAROM_OK;
    size_t lowest = 0;
    for (size_t i = 1; i < balls.count; i++)
        if (balls.y[i] > balls.y[lowest]) lowest = i;

    /* This change ends the view: ask for it again before reading on. */
    self->kicks++;
    return carom_ball_set_velocity(world, balls.id[lowest], (carom_vec2){0, -self->speed}, error);
}

int main(void)
{
    carom_world_def def;
    carom_world_def_init(&def);
    def.restitution = 0.3f;
    carom_fill_def fill;
    carom_fill_def_init(&fill);
    fill.count = 50;
    fill.radius = (carom_range){8, 8};
    kicker feet = {.speed = 300};

    carom_error error;
    carom_world *world = carom_world_create(&def, &error);
    bool ok = world && carom_world_fill(world, &fill, NULL, &error) == CAROM_OK &&
              carom_world_add_hook(world, kick, &feet, &error) == CAROM_OK;
    for (int step = 0; ok && step < 600; step++) ok = carom_world_step(world, &error) == CAROM_OK;

    if (ok)
        printf("%d kicks in %d steps\n", feet.kicks, feet.steps);
    else
        fprintf(stderr, "%s\n", error.message);
    carom_world_destroy(world);
    return ok ? 0 : 1;
}
