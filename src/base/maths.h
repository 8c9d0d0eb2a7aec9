/* Functions that give the same bits on every machine, which libm's do not promise. Whatever
 * decides a ball's motion uses these, with the four operations, sqrt, floor and their like. */
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

#define PI 3.14159265358979323846
#define TAU (2 * PI)

typedef struct {
    double x, y;
} point;

/* (cos, sin) of an angle; exact at whole quarter turns of the double nearest to π. */
point maths_direction(double angle);
double maths_atan2(double y, double x);
double maths_exp(double x);
double maths_log(double x);
/* The same angle within ±π. */
double maths_wrap(double angle);

/* Unlike fmin and fmax, one instruction each; `b` where either is NaN. */
static inline float min_f(float a, float b) { return a < b ? a : b; }
static inline float max_f(float a, float b) { return a > b ? a : b; }
static inline double min_d(double a, double b) { return a < b ? a : b; }
static inline double max_d(double a, double b) { return a > b ? a : b; }
static inline float clamp_f(float x, float low, float high) { return min_f(max_f(x, low), high); }
static inline double clamp_d(double x, double low, double high)
{
    return min_d(max_d(x, low), high);
}

#endif
