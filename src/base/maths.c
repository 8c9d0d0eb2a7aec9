#include "base/maths.h"

#include <math.h>
#include <stdint.h>

#include "base/array.h"

/* ln 2 in two parts, the first of which is short enough to multiply by any exponent exactly. */
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33
#define LN2 (LN2_HIGH + LN2_LOW)

/* The coefficients run from the constant term up, and there is an even number of them. Two
 * interleaved Horner chains take half the time of one. */
static inline double polynomial(const double *coefficients, size_t count, double x)
{
    const double square = x * x;
    double even = coefficients[count - 2], odd = coefficients[count - 1];
#pragma GCC unroll 8
    for (size_t i = count - 2; i > 0; i -= 2) {
        even = even * square + coefficients[i - 2];
        odd = odd * square + coefficients[i - 1];
    }
    return even + odd * x;
}

static inline int64_t nearest_whole(double x) { return (int64_t)(x + copysign(0.5, x)); }

point maths_direction(double angle)
{
    static const double sine[] = {
        -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
    static const double cosine[] = {
        -1.0 / 2,       1.0 / 24,        -1.0 / 720,         1.0 / 40320,
        -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
    static const point quarter_turns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    if (!(fabs(angle) < 0x1p40)) {
        if (!isfinite(angle)) return (point){(double)NAN, (double)NAN};
        angle = maths_wrap(angle);
    }
    const int64_t quarters = nearest_whole(angle * (2 / PI));
    const double rest = angle - (double)quarters * (PI / 2), square = rest * rest;
    const double x = 1 + square * polynomial(cosine, COUNT_OF(cosine), square);
    const double y = rest + rest * square * polynomial(sine, COUNT_OF(sine), square);
    const point turn = quarter_turns[(uint64_t)quarters % 4];
    return (point){x * turn.x - y * turn.y, x * turn.y + y * turn.x};
}

/* For a slope from 0 to 1: a tabulated angle, and a short series for what is left of it. */
static double arctangent(double slope)
{
    static const double of_eighths[] = {0.0,
                                        0.12435499454676144,
                                        0.24497866312686414,
                                        0.35877067027057225,
                                        0.4636476090008061,
                                        0.5585993153435624,
                                        0.6435011087932844,
                                        0.7188299996216245,
                                        0.7853981633974483};
    static const double series[] = {-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13};

    const int64_t eighths = nearest_whole(slope * 8);
    const double near = (double)eighths / 8;
    const double rest = (slope - near) / (1 + slope * near), square = rest * rest;
    return of_eighths[eighths] +
           (rest + rest * square * polynomial(series, COUNT_OF(series), square));
}

double maths_atan2(double y, double x)
{
    if (isnan(x) || isnan(y)) return (double)NAN;
    const double run = fabs(x), rise = fabs(y);
    double angle = rise == 0 ? 0 : PI / 4;
    if (rise < run) angle = arctangent(rise / run);
    if (rise > run) angle = PI / 2 - arctangent(run / rise);
    return copysign(signbit(x) ? PI - angle : angle, y);
}

double maths_exp(double x)
{
    static const double series[] = {1.0 / 2,        1.0 / 6,         1.0 / 24,
                                    1.0 / 120,      1.0 / 720,       1.0 / 5040,
                                    1.0 / 40320,    1.0 / 362880,    1.0 / 3628800,
                                    1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};
    if (isnan(x)) return x;
    x = clamp_d(x, -750, 710); /* past which the result is zero or infinite */
    const int doublings = (int)nearest_whole(x * (1 / LN2));
    const double rest = (x - doublings * LN2_HIGH) - doublings * LN2_LOW;
    const double power = 1 + (rest + rest * rest * polynomial(series, COUNT_OF(series), rest));
    return doublings == 0 ? power : ldexp(power, doublings);
}

double maths_log(double x)
{
    static const double series[] = {2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9,  2.0 / 11,
                                    2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21};
    if (!(x > 0)) return x == 0 ? -(double)INFINITY : (double)NAN;
    if (isinf(x)) return x;
    int doublings = 0;
    double rest = frexp(x, &doublings);
    if (rest * rest < 0.5) {
        rest *= 2;
        doublings--;
    }
    /* ln(rest) = 2 artanh(ratio) */
    const double ratio = (rest - 1) / (rest + 1), square = ratio * ratio;
    const double tail = ratio * square * polynomial(series, COUNT_OF(series), square);
    return doublings * LN2_HIGH + (2 * ratio + (tail + doublings * LN2_LOW));
}

double maths_wrap(double angle)
{
    if (fabs(angle) <= PI) return angle;
    /* Both are exact, so every libm agrees. */
    if (fabs(angle) < 2.5 * PI) return angle - copysign(TAU, angle);
    return remainder(angle, TAU);
}
