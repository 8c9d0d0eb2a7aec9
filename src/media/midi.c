#include "media/midi.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <smf.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"

enum { NOTE_ON = 0x90, DRUM_CHANNEL = 9, MOST_CPU_SECONDS = 20 };

/* A player's fingers land this far apart in one chord. */
#define CHORD_SECONDS 0.03

/* What the child process hands back. A note takes at least three bytes of the file and at most two
 * here, so the file's size is room enough. */
typedef struct {
    bool complete;
    int tracks;
    size_t count;
    uint8_t pitches[];
} findings;

static bool is_wanted(const smf_event_t *event, uint32_t track)
{
    const unsigned char *bytes = event->midi_buffer;
    if (event->midi_buffer_length < 3 || (bytes[0] & 0xf0) != NOTE_ON) return false;
    if (bytes[1] == 0 || bytes[1] > 127 || bytes[2] == 0) return false; /* no force: a note's end */
    return track ? event->track_number == (int)track : (bytes[0] & 0x0f) != DRUM_CHANNEL;
}

static void list_notes(smf_t *song, uint32_t track, findings *found)
{
    size_t chord = 0;
    double chord_time = 0;
    for (const smf_event_t *event; (event = smf_get_next_event(song));) {
        if (!is_wanted(event, track)) continue;
        if (found->count > chord && event->time_seconds > chord_time + CHORD_SECONDS) {
            found->pitches[found->count++] = 0;
            chord = found->count;
        }
        if (found->count == chord) chord_time = event->time_seconds;
        const uint8_t pitch = event->midi_buffer[1];
        if (!memchr(found->pitches + chord, pitch, found->count - chord))
            found->pitches[found->count++] = pitch;
    }
    if (found->count > 0) found->pitches[found->count++] = 0;
}

static _Noreturn void parse_in_child(const char *bytes, size_t size, uint32_t track,
                                     findings *found)
{
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    for (int number = 1; number < SIGRTMIN; number++) signal(number, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS});
    smf_t *song = smf_load_from_memory(bytes, (int)size);
    if (song) {
        list_notes(song, track, found);
        found->tracks = song->number_of_tracks;
        /* libsmf drops a damaged track, and all after it. */
        found->complete = found->tracks >= ((uint8_t)bytes[10] << 8 | (uint8_t)bytes[11]);
    }
    _exit(EXIT_SUCCESS);
}

/* libsmf would take a last track that is cut short for all there is. */
static bool is_whole(const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    for (int chunks = 1 + (bytes[10] << 8 | bytes[11]); chunks > 0; chunks--) {
        if (at + 8 > size) return false;
        uint32_t length;
        memcpy(&length, bytes + at + 4, sizeof length);
        at += 8 + (size_t)ntohl(length);
    }
    return at <= size;
}

/* libsmf aborts at many kinds of damage, so it runs in a process of its own. */
static carom_status parse(const char *bytes, size_t size, uint32_t track, findings *found,
                          carom_error *error)
{
    if (size < 14 || memcmp(bytes, "MThd", 4) != 0)
        return error_set(error, CAROM_ERROR_FORMAT, "it is no standard MIDI file");
    if (!is_whole((const uint8_t *)bytes, size))
        return error_set(error, CAROM_ERROR_FORMAT, "the MIDI file is cut short");
    const pid_t child = fork();
    if (child < 0) return error_set(error, CAROM_ERROR_SYSTEM, "%s", strerror(errno));
    if (child == 0) parse_in_child(bytes, size, track, found);
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR) {
    }

    if (!found->complete) return error_set(error, CAROM_ERROR_FORMAT, "the MIDI file is damaged");
    if (found->count > 0) return CAROM_OK;
    if (track == 0) return error_set(error, CAROM_ERROR_FORMAT, "it has no notes, drums apart");
    return error_set(error, CAROM_ERROR_ARGUMENT, "track %u has no notes; the tracks are 1 to %d",
                     track, found->tracks);
}

static carom_status decode(const char *bytes, size_t size, uint32_t track, uint8_t **pitches,
                           size_t *count, carom_error *error)
{
    const size_t room = sizeof(findings) + size;
    findings *found = mmap(NULL, room, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (found == MAP_FAILED) return error_no_memory(error);
    carom_status status = parse(bytes, size, track, found, error);
    if (status == CAROM_OK) {
        *count = found->count;
        *pitches = malloc(found->count);
        if (*pitches)
            memcpy(*pitches, found->pitches, found->count);
        else
            status = error_no_memory(error);
    }
    munmap(found, room);
    return status;
}

carom_status midi_read(const char *path, uint32_t track, uint8_t **pitches, size_t *count,
                       carom_error *error)
{
    char *bytes;
    size_t size;
    TRY(file_read(path, MIDI_MAX_FILE_SIZE, &bytes, &size, error));
    const carom_status status = decode(bytes, size, track, pitches, count, error);
    free(bytes);
    if (status != CAROM_OK) error_prefix(error, "%s: ", path);
    return status;
}
