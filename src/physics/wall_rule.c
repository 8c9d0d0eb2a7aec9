/* The whole rule for a ball among walls, in one substep: its contacts, then its bounces in order
 * of time, then a guard that keeps it on its own side whatever happened before.
 *
 * Impacts with other balls shift a ball's offset (see `kick`), so its start may lie off its true
 * path, and even beyond a thin wall. Sides are therefore judged from the last checked place. */
#include "physics/clearance.h"

enum { MOST_NEAR_WALLS = 16, MOST_BOUNCES = 32, GUARD_ROUNDS = 4, GUARD_PUSHES = 4 };

typedef struct {
    const wall *wall;
    sweep motion;
    nearest near; /* to the checked place, at the start */
    bool held;    /* in contact, and so not bounced off */
} near_wall;

typedef struct {
    const solver_pass *pass;
    uint32_t row, slot;
    double radius, h;
    point acceleration;
    point start, velocity; /* the straight line that the ball ends the substep on */
    point kicked;          /* the part of the velocity's change that impacts made */
    point doubt;           /* the part of the velocity that remembered impulses made */
    double rim, rim_kicked;
    point checked; /* on the true path, at `fraction` of the substep */
    double fraction;
    double sunk; /* how deep it lies in the walls that it rests on */
    bool free;   /* it may run into a wall that does not hold it */
    wall_watch *watch;
    uint32_t near_count;
    near_wall near[MOST_NEAR_WALLS];
} visit;

static point end_of(const visit *ball) { return along(ball->start, ball->velocity, ball->h); }

static sweep sweep_of(const visit *ball, const wall *of)
{
    const carom_world *world = ball->pass->world;
    return wall_sweep(&world->walls, of, ball->pass->substep, world->pace.substeps);
}

static carom_material material_against(const visit *ball, const wall *of)
{
    const carom_world *world = ball->pass->world;
    return material_between(&world->def, material_of_row(&world->balls, ball->row),
                            of->def.material);
}

static point surface_velocity(const visit *ball, const sweep *motion, point normal)
{
    const point touched = along(ball->checked, normal, -ball->radius);
    return times(sweep_move_at(motion, touched, ball->fraction), (double)ball->pass->inverse_h);
}

static void report_push(const visit *ball, const wall *on, point change)
{
    const solver_pass *pass = ball->pass;
    if (!(pass->world->def.report & CAROM_REPORT_WALL_IMPULSES)) return;
    const double mass = (double)pass->world->balls.records[ball->slot].mass;
    if (!ARRAY_PUSH(pass->tile->pushes, (wall_push){on->id, narrow(times(change, -mass))}))
        pass->tile->failed = true;
}

/* Changes the velocity at `moment`, and shifts the start so that the path stays unbroken there. */
static void kick(visit *ball, point change, double turn, double moment)
{
    ball->velocity = plus(ball->velocity, change);
    ball->kicked = plus(ball->kicked, change);
    ball->start = along(ball->start, change, -moment);
    ball->rim += turn;
    ball->rim_kicked += turn;
}

/* ---- The walls in reach --------------------------------------------------------------------- */

/* Keeps the nearest, in order of id, so that the order of finding them does not matter. */
static void keep_near(visit *ball, const near_wall *found)
{
    if (ball->near_count == MOST_NEAR_WALLS) {
        uint32_t farthest = 0;
        for (uint32_t k = 1; k < MOST_NEAR_WALLS; k++)
            if (ball->near[k].near.distance >= ball->near[farthest].near.distance) farthest = k;
        const near_wall *worst = &ball->near[farthest];
        ball->free = true;
        if (found->near.distance > worst->near.distance ||
            (found->near.distance == worst->near.distance && found->wall->id > worst->wall->id))
            return;
        for (ball->near_count--; farthest < ball->near_count; farthest++)
            ball->near[farthest] = ball->near[farthest + 1];
    }
    uint32_t place = ball->near_count++;
    for (; place > 0 && ball->near[place - 1].wall->id > found->wall->id; place--)
        ball->near[place] = ball->near[place - 1];
    ball->near[place] = *found;
}

/* Lists the walls that the ball could touch, and returns the gap to the nearest of all. */
static double find_near_walls(visit *ball, double travel)
{
    const carom_world *world = ball->pass->world;
    /* Contacts that let go or take hold add to the way. */
    const double reach = travel + length(ball->doubt) * ball->h + ball->radius / 8;
    double room = 4 * reach;
    wall_search search;
    wall_search_start(&search, world, ball->checked, ball->checked, ball->radius + room);
    for (const wall *each; (each = wall_search_next(&search));) {
        near_wall found = {.wall = each, .motion = sweep_of(ball, each)};
        found.near = outline_nearest(&each->outline, found.motion.start, ball->checked);
        const double gap = found.near.distance - ball->radius;
        room = min_d(room, gap);
        if (gap < reach + (each->moving ? each->travel / world->pace.substeps : 0))
            keep_near(ball, &found);
    }
    return room;
}

/* ---- Contacts ------------------------------------------------------------------------------- */

/* How fast the gap closes, in the mean over the substep, beyond what the normal's part of the
 * velocity says: a hollow comes up to meet a ball that slides along it. With this, and an impulse
 * along the normal at the start, sliding is symplectic and keeps its energy. */
static double closing_by_bend(const visit *ball, const near_wall *by)
{
    const point tangent = quarter_turn(by->near.normal);
    if (by->near.curvature == 0)
        return by->motion.turn * dot(along(ball->velocity, by->motion.move, -1 / ball->h), tangent);
    const point pivot = along(ball->checked, by->near.normal, -1 / by->near.curvature);
    const double slide =
        dot(minus(times(ball->velocity, ball->h), sweep_move_at(&by->motion, pivot, 0)), tangent);
    return by->near.curvature * slide * slide / (2 * ball->h);
}

/* Whether the ball would leave the wall again for at least a substep, were it to bounce. */
static bool can_bounce(const visit *ball, point normal, double gap, double closing, double bend)
{
    const double falling = dot(ball->acceleration, normal);
    const double pull = max_d(-falling - 2 * bend / ball->h, 0);
    const double now = closing - falling * ball->h / 2, least = pull * ball->h;
    return now * now + 2 * pull * max_d(gap, 0) > least * least;
}

static void remember(visit *ball, const wall *on, point impulse, double sideways)
{
    wall_watch *watch = ball->watch;
    report_push(ball, on, impulse);
    if (watch->count < MOST_WALL_CONTACTS) {
        watch->contacts[watch->count++] = (wall_contact){on->id, narrow(impulse), (float)sideways};
        return;
    }
    /* With no room to remember it, it must not be applied again. */
    ball->kicked = plus(ball->kicked, impulse);
    ball->rim_kicked -= (double)RIM_SHARE * sideways;
}

static void let_go(visit *ball, const wall_contact *before)
{
    ball->velocity = minus(ball->velocity, widen(before->impulse));
    ball->rim += (double)(RIM_SHARE * before->friction);
}

static void touch(visit *ball, near_wall *by, wall_contact before)
{
    const float h = ball->pass->h;
    const point normal = by->near.normal, tangent = quarter_turn(normal);
    const point surface = surface_velocity(ball, &by->motion, normal);
    const carom_material material = material_against(ball, by->wall);
    const double load = max_d(dot(widen(before.impulse), normal), 0);
    /* Where two walls join, the second must not seem a step as high as the first is sunk into. */
    const double checked_gap = by->near.distance - ball->radius + (load > 0 ? 0 : ball->sunk);
    const double gap = checked_gap + dot(minus(ball->start, ball->checked), normal);
    const double closing = dot(minus(ball->velocity, surface), normal);
    const double bend = closing_by_bend(ball, by);

    const bool impact = (load == 0 || closing + load < 0) &&
                        fabs(dot(ball->doubt, normal)) <= (double)IMPACT_DOUBT * fabs(closing) &&
                        approach_explains((float)gap, (float)closing, material.restitution, h) &&
                        can_bounce(ball, normal, gap, closing, bend);
    float next = (float)load;
    if (impact) {
        if (load > 0)
            remember(ball, by->wall, widen(before.impulse), (double)before.friction);
        else
            let_go(ball, &before);
    } else {
        next = contact_load(next, (float)gap, (float)(closing + bend), ball->pass->inverse_h);
        let_go(ball, &before);
        const double slip = dot(minus(ball->velocity, surface), tangent) - ball->rim;
        const double most = (double)(material.friction * next);
        const double sideways = clamp_d(-slip * (double)SLIP_SHARE, -most, most);
        const point impulse = along(times(normal, (double)next), tangent, sideways);
        ball->velocity = plus(ball->velocity, impulse);
        ball->rim -= (double)RIM_SHARE * sideways;
        by->held = next > 0;
        if (by->held) remember(ball, by->wall, impulse, sideways);
    }

    const double overlap = by->held ? gap : max_d(gap, checked_gap);
    const float excess = excess_overlap((float)overlap, (float)ball->radius, next, h);
    if (excess > 0) ball->start = along(ball->start, normal, (double)excess);
    if (by->held && load > 0) ball->sunk = clamp_d(-checked_gap, ball->sunk, ball->radius / 4);
    ball->free |= !by->held;
}

/* Walls that the ball already rests on come first. */
static void touch_near_walls(visit *ball)
{
    const wall_watch before = *ball->watch;
    bool done[MOST_NEAR_WALLS] = {false};
    ball->watch->count = 0;
    for (uint32_t k = 0; k < before.count; k++) {
        uint32_t found = 0;
        while (found < ball->near_count && ball->near[found].wall->id != before.contacts[k].wall)
            found++;
        if (found < ball->near_count) {
            touch(ball, &ball->near[found], before.contacts[k]);
            done[found] = true;
        } else {
            let_go(ball, &before.contacts[k]);
        }
    }
    for (uint32_t k = 0; k < ball->near_count; k++)
        if (!done[k]) touch(ball, &ball->near[k], (wall_contact){0});
}

/* ---- Bounces -------------------------------------------------------------------------------- */

typedef struct {
    const wall *wall; /* NULL for none */
    sweep motion;
    double fraction;
    point place, normal;
    double end_gap; /* where the substep would end, from the wall's tangent at that place */
} wall_hit;

static bool is_held_by(const visit *ball, const wall *by)
{
    for (uint32_t k = 0; k < ball->near_count; k++)
        if (ball->near[k].wall == by) return ball->near[k].held;
    return false;
}

/* The first wall that a ball of this radius runs into, from the checked place to the end. */
static wall_hit first_hit(const visit *ball, double radius, bool held_too)
{
    const flight path = {ball->checked, end_of(ball), ball->fraction, radius};
    wall_hit hit = {.fraction = OUTLINE_MISS};
    wall_search search;
    wall_search_start(&search, ball->pass->world, path.from, path.to, radius);
    for (const wall *each; (each = wall_search_next(&search));) {
        if (!held_too && is_held_by(ball, each)) continue;
        const sweep motion = sweep_of(ball, each);
        const double fraction = outline_cast(&each->outline, &motion, &path);
        if (fraction < hit.fraction ||
            (hit.wall && fraction == hit.fraction && each->id < hit.wall->id))
            hit = (wall_hit){each, motion, fraction};
    }
    if (!hit.wall) return hit;

    const double left = 1 - hit.fraction, gone = hit.fraction - ball->fraction;
    hit.place = along(path.from, minus(path.to, path.from), gone > 0 ? gone / (gone + left) : 0);
    const outline *shape = &hit.wall->outline;
    const nearest near =
        outline_nearest(shape, outline_pose_at(shape, &hit.motion, hit.fraction), hit.place);
    const point wall_way = times(sweep_move_at(&hit.motion, hit.place, hit.fraction), left);
    hit.normal = near.normal;
    hit.end_gap =
        near.distance - radius + dot(minus(minus(path.to, hit.place), wall_way), near.normal);
    return hit;
}

static void report_bounce(const visit *ball, const wall_hit *hit, double speed, double change,
                          double moment)
{
    const ball_record *record = &ball->pass->world->balls.records[ball->slot];
    const bool edge = hit->wall->id >= FIRST_EDGE_ID;
    const carom_event event = {.kind = edge ? CAROM_EVENT_EDGE : CAROM_EVENT_WALL,
                               .ball = record->id,
                               .other = edge ? hit->wall->id - FIRST_EDGE_ID : hit->wall->id,
                               .tag = record->tag,
                               .other_tag = hit->wall->def.tag,
                               .place = narrow(along(hit->place, hit->normal, -ball->radius)),
                               .normal = narrow(times(hit->normal, -1)),
                               .impulse = (float)change * record->mass,
                               .speed = (float)speed,
                               .radius = (float)ball->radius};
    report_event(ball->pass, event, (float)moment);
}

/* False where the ball is not in truth approaching. */
static bool bounce(visit *ball, const wall_hit *hit, bool wedged)
{
    const carom_world_def *def = &ball->pass->world->def;
    const point normal = hit->normal, tangent = quarter_turn(normal);
    point relative = minus(ball->velocity, surface_velocity(ball, &hit->motion, normal));
    if (dot(relative, normal) >= 0) return false;
    const double moment =
        clamp_d(ball->h - hit->end_gap / dot(relative, normal), -ball->h, ball->h);

    /* The line is a chord of a parabola. To keep the energy, reflect the parabola's velocity. */
    relative = along(relative, ball->acceleration, moment - ball->h / 2);
    const double speed = -dot(relative, normal);
    if (speed <= 0) return false;

    const carom_material material = material_against(ball, hit->wall);
    const double push = speed * (wedged ? 1 : 1 + (double)material.restitution);
    const double most = (double)material.friction * push;
    const double slip = dot(relative, tangent) - ball->rim;
    const double sideways = clamp_d(-slip * (double)SLIP_SHARE, -most, most);
    point change = along(times(normal, push), tangent, sideways);
    change = along(change, plus(relative, change), (double)def->speed_kept_per_collision - 1);
    kick(ball, change, -(double)RIM_SHARE * sideways, moment);

    ball->pass->met->wall_impacts++;
    tally_impact(ball->pass, (float)speed, (float)push, (float)ball->radius);
    report_push(ball, hit->wall, change);
    if (def->report & CAROM_REPORT_WALL_IMPACTS) report_bounce(ball, hit, speed, push, moment);
    return true;
}

static void bounce_off_walls(visit *ball)
{
    point last_normal = {0, 0};
    for (int count = 0; count < MOST_BOUNCES; count++) {
        const wall_hit hit = first_hit(ball, ball->radius - ball->sunk, false);
        if (!hit.wall) return;
        /* Caught between two walls with no way to go, it would bounce for ever in no time. */
        const bool wedged = hit.fraction == ball->fraction && dot(hit.normal, last_normal) < -0.95;
        ball->checked = hit.place;
        ball->fraction = hit.fraction;
        if (!bounce(ball, &hit, wedged) || wedged) return;
        last_normal = hit.normal;
    }
    /* The rest of the substep is lost, and the energy is not. */
    ball->start = along(ball->checked, ball->velocity, -ball->h);
}

/* Keeps the ball from ending deeper than half its radius in any wall; where walls leave no room
 * for that, it tries for less, so that the centre at least stays between them. */
static void guard(visit *ball)
{
    double core = ball->radius / 2;
    for (int round = 0; round < GUARD_ROUNDS; round++) {
        for (int push = 0; push < GUARD_PUSHES; push++) {
            const wall_hit hit = first_hit(ball, core, true);
            if (!hit.wall) return;
            /* Along the wall, a hollow would be met again at once: stop where it was met. */
            if (push == GUARD_PUSHES / 2) {
                const point carried = sweep_move_at(&hit.motion, hit.place, hit.fraction);
                const point end = along(hit.place, carried, 1 - hit.fraction);
                ball->start = along(end, ball->velocity, -ball->h);
                ball->start = along(ball->start, hit.normal, core / 64);
            } else {
                ball->start = along(ball->start, hit.normal, max_d(-hit.end_gap, 0) + core / 64);
            }
        }
        core /= 3;
    }
    ball->start = along(ball->checked, ball->velocity, -ball->h);
}

/* ---- The rule ------------------------------------------------------------------------------- */

static void begin_visit(visit *ball, const solver_pass *pass, uint32_t row, wall_watch *watch)
{
    const carom_world *world = pass->world;
    const body_row *body = &pass->rows.body[row];
    const motion_row *motion = &pass->rows.motion[row];
    const trail_row *trail = &pass->rows.trail[row];
    const point base = widen((carom_vec2){body->x, body->y});
    ball->pass = pass;
    ball->row = row;
    ball->slot = pass->rows.slot[row];
    ball->radius = (double)body->radius;
    ball->h = (double)pass->h;
    ball->acceleration = widen(ball_acceleration(&world->balls, ball->slot, world->basis.gravity));
    ball->start = plus(base, widen((carom_vec2){motion->x, motion->y}));
    ball->velocity = widen((carom_vec2){motion->vx, motion->vy});
    ball->doubt = along(minus(ball->velocity, widen((carom_vec2){trail->vx, trail->vy})),
                        ball->acceleration, -ball->h);
    ball->rim = world->balls.turning ? (double)pass->rows.spin[row].rim : 0;
    ball->checked = plus(base, widen(watch->checked));
    ball->kicked = (point){0, 0};
    ball->rim_kicked = ball->fraction = ball->sunk = 0;
    ball->free = false;
    ball->watch = watch;
    ball->near_count = 0;
}

static void end_visit(const visit *ball)
{
    const ball_rows *rows = &ball->pass->rows;
    const body_row *body = &rows->body[ball->row];
    trail_row *trail = &rows->trail[ball->row];
    const carom_vec2 offset = narrow(minus(ball->start, widen((carom_vec2){body->x, body->y})));
    rows->motion[ball->row] = (motion_row){offset.x, offset.y, within_limit(ball->velocity.x),
                                           within_limit(ball->velocity.y)};
    trail->vx = within_limit((double)trail->vx + ball->kicked.x);
    trail->vy = within_limit((double)trail->vy + ball->kicked.y);
    if (!ball->pass->world->balls.turning) return;
    spin_row *spin = &rows->spin[ball->row];
    spin->rim = within_limit(ball->rim);
    spin->last_rim = within_limit((double)spin->last_rim + ball->rim_kicked);
}

/* Whether a ball that only slides is sure to end well short of the guard's depth. */
static bool slides_safely(const visit *ball, point first_checked)
{
    const double travel = length(minus(end_of(ball), first_checked));
    const carom_world *world = ball->pass->world;
    double depth = 0;
    for (uint32_t k = 0; k < ball->near_count; k++)
        depth = max_d(depth, ball->radius - ball->near[k].near.distance);
    return depth + travel + world->walls.fastest / world->pace.substeps < ball->radius / 2;
}

static carom_vec2 offset_at_end(const motion_row *motion, float h)
{
    return (carom_vec2){motion->x + motion->vx * h, motion->y + motion->vy * h};
}

void resolve_walls(const solver_pass *pass, uint32_t row)
{
    const carom_world *world = pass->world;
    const motion_row *motion = &pass->rows.motion[row];
    wall_watch *watch = clearance_watch(&world->balls, row);
    const double travel =
        length(minus(widen(offset_at_end(motion, pass->h)), widen(watch->checked)));
    const double wall_travel = world->walls.fastest / world->pace.substeps;

    double room = (double)watch->room - travel - wall_travel;
    if (room <= 0 || watch->count > 0) {
        visit ball;
        begin_visit(&ball, pass, row, watch);
        const point first_checked = ball.checked;
        room = find_near_walls(&ball, travel) - travel - wall_travel;
        if (room <= 0 || watch->count > 0) {
            touch_near_walls(&ball);
            if (ball.free) bounce_off_walls(&ball);
            if (ball.fraction > 0 || !slides_safely(&ball, first_checked)) guard(&ball);
            end_visit(&ball);
            room = 0;
        }
    }
    watch->room = (float)room;
    watch->checked = offset_at_end(motion, pass->h);
}
