/* Refusals of values out of range, NaN included. `name` is what the message calls the value. */
#ifndef PHYSICS_RANGES_H
#define PHYSICS_RANGES_H

#include <carom/base.h>

carom_status range_check(const char *name, float value, float low, float high, carom_error *error);
carom_status range_check_vec2(const char *name, carom_vec2 value, carom_error *error);
carom_status range_check_region(const carom_shape *region, carom_error *error);

#endif
