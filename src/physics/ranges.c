#include "physics/ranges.h"

#include <float.h>

#include <carom/world.h>

#include "base/error.h"

#define MOST CAROM_MAX_MAGNITUDE

carom_status range_check(const char *name, float value, float low, float high, carom_error *error)
{
    if (value >= low && value <= high) return CAROM_OK;
    return error_set(error, CAROM_ERROR_ARGUMENT, "%s is %g, but must be from %g to %g", name,
                     (double)value, (double)low, (double)high);
}

carom_status range_check_vec2(const char *name, carom_vec2 value, carom_error *error)
{
    TRY(range_check(name, value.x, -MOST, MOST, error));
    return range_check(name, value.y, -MOST, MOST, error);
}

carom_status range_check_region(const carom_shape *region, carom_error *error)
{
    TRY(range_check_vec2("the region's center", region->center, error));
    TRY(range_check("the region's angle", region->angle, -MOST, MOST, error));
    switch (region->kind) {
    case CAROM_SHAPE_ARC:
        TRY(range_check("the region's radius", region->radius, 0, MOST, error));
        TRY(range_check("the region's sweep", region->sweep, 0, FLT_MAX, error));
        return range_check("the region's thickness", region->thickness, 0, MOST, error);
    case CAROM_SHAPE_SEGMENT:
        TRY(range_check("the region's length", region->size.x, 0, MOST, error));
        return range_check("the region's thickness", region->thickness, 0, MOST, error);
    case CAROM_SHAPE_BOX:
        TRY(range_check("the region's width", region->size.x, 0, MOST, error));
        return range_check("the region's height", region->size.y, 0, MOST, error);
    case CAROM_SHAPE_DISC:
        return range_check("the region's radius", region->radius, 0, MOST, error);
    }
    return error_set(error, CAROM_ERROR_ARGUMENT, "the region's kind is unknown");
}
