/* cmocka, with the headers that it needs first, and assertions that print both sides. */
#ifndef TESTING_H
#define TESTING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        const double value_ = (value), low_ = (low), high_ = (high);                               \
        if (!(value_ >= low_ && value_ <= high_))                                                  \
            fail_msg("%s is %.9g, not from %.9g to %.9g", #value, value_, low_, high_);            \
    } while (0)

#define assert_near(value, right, within)                                                          \
    assert_between(value, (double)(right) - (within), (double)(right) + (within))

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr((text), (part))) fail_msg("\"%s\" lacks \"%s\"", (text), (part));              \
    } while (0)

#define assert_ok(status) assert_int_equal((status), 0)

/* Defines a test case that needs no fixture. */
#define TEST(name) static void name(__attribute__((unused)) void **state)

#endif
