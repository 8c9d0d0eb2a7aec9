/* The physics alone: a thousand balls fall into a bowl. */
#include <stdio.h>

#include <carom/world.h>

static carom_status play(carom_world *world, carom_error *error)
{
    carom_wall_def bowl;
    carom_wall_def_init(&bowl);
    bowl.shape.center.x = 640;
    bowl.shape.center.y = 360;
    bowl.shape.radius = 300;
    bowl.shape.sweep = 3.14159f; /* clockwise from +x, with y down: the lower half */
    bowl.shape.thickness = 6;
    carom_status status = carom_world_add_wall(world, &bowl, NULL, error);

    carom_fill_def fill;
    carom_fill_def_init(&fill);
    fill.count = 1000;
    fill.radius.low = 2;
    fill.radius.high = 4;
    if (status == CAROM_OK) status = carom_world_fill(world, &fill, NULL, error);

    for (int step = 0; step < 120 && status == CAROM_OK; step++)
        status = carom_world_step(world, error);
    return status;
}

int main(void)
{
    carom_world_def def;
    carom_world_def_init(&def);
    def.restitution = 0.8f;

    carom_error error;
    carom_world *world = carom_world_create(&def, &error);
    if (!world || play(world, &error) != CAROM_OK) {
        fprintf(stderr, "%s\n", error.message);
        carom_world_destroy(world);
        return 1;
    }

    carom_counts counts;
    carom_counts_init(&counts);
    carom_world_counts(world, &counts);
    carom_balls balls;
    carom_balls_init(&balls);
    carom_world_balls(world, &balls);
    printf("after %llu collisions, ball %u is at (%g, %g)\n",
           (unsigned long long)counts.ball_collisions, balls.id[0], balls.x[0], balls.y[0]);
    carom_world_destroy(world);
    return 0;
}
