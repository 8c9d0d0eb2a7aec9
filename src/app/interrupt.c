#include "app/interrupt.h"

#include "base/array.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int caught;

static void note_signal(int number) { atomic_store(&caught, number); }

void interrupt_catch(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = note_signal,
                               .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], NULL, &before);
        const bool under_nohup = numbers[i] == SIGHUP && before.sa_handler == SIG_IGN;
        if (!under_nohup) sigaction(numbers[i], &action, NULL);
    }
}

bool interrupt_requested(void) { return atomic_load(&caught) != 0; }

void interrupt_pass_on(void)
{
    if (interrupt_requested()) raise(atomic_load(&caught));
}
