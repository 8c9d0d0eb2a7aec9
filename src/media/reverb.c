#include "media/reverb.h"

#include <math.h>

/* Echoes fall by 60 dB in this time. */
#define REVERB_SECONDS 1.6f
/* The share of a change that passes a wall at once: high tones die first. */
#define BRIGHTNESS 0.55f
/* A trace that keeps denormals, which are slow, out of the lines. */
#define FLOOR 1e-15f

/* In samples. Primes, so that echoes seldom fall together. */
static const uint32_t delays[REVERB_LINES] = {1031, 1327, 1657, 2011, 2381, 2789, 3251, 3767};

/* The Hadamard transform, which spreads each line over all and multiplies the energy by their
 * number. */
static void scatter(float values[REVERB_LINES])
{
    for (int span = 1; span < REVERB_LINES; span *= 2) {
        for (int i = 0; i < REVERB_LINES; i++) {
            if (i & span) continue;
            const float first = values[i], second = values[i + span];
            values[i] = first + second;
            values[i + span] = first - second;
        }
    }
}

void reverb_apply(reverb *room, float amount, sound_block *block)
{
    float kept[REVERB_LINES];
    for (int line = 0; line < REVERB_LINES; line++) {
        const float seconds = (float)delays[line] / SOUND_RATE;
        kept[line] = powf(0.001f, seconds / REVERB_SECONDS) / sqrtf(REVERB_LINES);
    }
    for (int i = 0; i < SOUND_BLOCK; i++, room->clock++) {
        float echoes[REVERB_LINES], heard[2] = {0, 0};
        for (int line = 0; line < REVERB_LINES; line++) {
            const float oldest = room->lines[line][(room->clock - delays[line]) % REVERB_LINE_SIZE];
            room->dulled[line] += BRIGHTNESS * (oldest - room->dulled[line]) + FLOOR;
            echoes[line] = kept[line] * room->dulled[line];
            heard[line % 2] += line & 2 ? -echoes[line] : echoes[line];
        }
        scatter(echoes);
        for (int line = 0; line < REVERB_LINES; line++) {
            const float fed = line % 2 ? block->right[i] : block->left[i];
            room->lines[line][room->clock % REVERB_LINE_SIZE] = echoes[line] + fed;
        }
        block->left[i] += amount * heard[0];
        block->right[i] += amount * heard[1];
    }
}
