#include "media/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"

static void add_word(ffmpeg_command *command, const char *prefix, const char *word)
{
    const size_t room = sizeof command->text - command->size;
    const size_t size = (size_t)snprintf(command->text + command->size, room, "%s%s", prefix, word);
    if (size >= room || command->words == FFMPEG_MAX_WORDS) {
        command->too_long = true;
        return;
    }
    command->size += size + 1;
    command->words++;
}

void ffmpeg_word(ffmpeg_command *command, const char *word) { add_word(command, "", word); }

void ffmpeg_path(ffmpeg_command *command, const char *path) { add_word(command, "file:", path); }

void ffmpeg_options(ffmpeg_command *command, const char *format, ...)
{
    char words[512], *rest;
    va_list values;
    va_start(values, format);
    if ((size_t)vsnprintf(words, sizeof words, format, values) >= sizeof words)
        command->too_long = true;
    va_end(values);
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        ffmpeg_word(command, word);
}

static int connect_stream(posix_spawn_file_actions_t *actions, int stream, int file)
{
    return file == FFMPEG_NO_FILE
               ? posix_spawn_file_actions_addopen(actions, stream, "/dev/null", O_RDWR, 0)
               : posix_spawn_file_actions_adddup2(actions, file, stream);
}

/* Returns 0 or an errno. */
static int spawn(char *const arguments[], const int streams[3], pid_t *process)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    /* Blocked, the signal of a file size limit becomes an error that ffmpeg reports. */
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGXFSZ);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    int cause = 0;
    for (int stream = 0; stream < 3 && !cause; stream++)
        cause = connect_stream(&actions, stream, streams[stream]);
    if (!cause)
        cause = posix_spawnp(process, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

carom_status ffmpeg_start(const ffmpeg_command *command, int input, int output, ffmpeg *child,
                          carom_error *error)
{
    *child = (ffmpeg){0};
    ffmpeg_command whole = {0};
    ffmpeg_options(&whole, "ffmpeg -nostdin -hide_banner -loglevel error -y");
    for (size_t at = 0; at < command->size; at += strlen(command->text + at) + 1)
        ffmpeg_word(&whole, command->text + at);
    if (command->too_long || whole.too_long)
        return error_set(error, CAROM_ERROR_ARGUMENT, "a name is too long to hand to ffmpeg");
    char *arguments[FFMPEG_MAX_WORDS + 1] = {whole.text};
    for (size_t i = 1; i < whole.words; i++) arguments[i] = strchr(arguments[i - 1], '\0') + 1;

    /* In memory, so that the news of a full disk has somewhere to go. */
    const int log = memfd_create("ffmpeg-log", MFD_CLOEXEC);
    pid_t process = 0;
    const int cause = log < 0 ? errno : spawn(arguments, (int[]){input, output, log}, &process);
    if (!cause) {
        *child = (ffmpeg){process, log};
        return CAROM_OK;
    }
    if (log >= 0) close(log);
    if (cause == ENOENT)
        return error_set(
            error, CAROM_ERROR_SYSTEM,
            "ffmpeg was not found on the PATH; install it (on Debian: apt install ffmpeg)");
    return error_set(error, CAROM_ERROR_SYSTEM, "cannot start ffmpeg: %s", strerror(cause));
}

/* Some versions of ffmpeg exit with 0 after they have failed to write the end of a file. */
static const char *disk_fault_in(const char *log)
{
    static const int faults[] = {ENOSPC, EDQUOT, EFBIG, EIO};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (strstr(log, strerror(faults[i]))) return strerror(faults[i]);
    return NULL;
}

/* The first complaint names the cause, and later ones its effects. Some encoders chat first. */
static const char *first_complaint(char *log)
{
    char *rest;
    for (char *line = strtok_r(log, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        if (strstr(line, "[info]")) continue;
        /* A line may start with ffmpeg's own name for a part of it, or for a file. */
        if (line[0] == '[' && strstr(line, "] ")) return strstr(line, "] ") + 2;
        return strncmp(line, "file:", 5) == 0 && strstr(line, ": ") ? strstr(line, ": ") + 2 : line;
    }
    return NULL;
}

carom_status ffmpeg_wait(ffmpeg *child, carom_error *error)
{
    int outcome = 0;
    while (waitpid(child->process, &outcome, 0) < 0 && errno == EINTR) {
    }
    char log[4096];
    const ssize_t size = pread(child->log, log, sizeof log - 1, 0);
    log[size > 0 ? size : 0] = '\0';
    close(child->log);
    *child = (ffmpeg){0};

    const char *cause = disk_fault_in(log);
    if (outcome == 0 && !cause) return CAROM_OK;
    if (!cause) cause = WIFSIGNALED(outcome) ? strsignal(WTERMSIG(outcome)) : first_complaint(log);
    if (cause) return error_set(error, CAROM_ERROR_SYSTEM, "ffmpeg failed: %s", cause);
    return error_set(error, CAROM_ERROR_SYSTEM, "ffmpeg failed with exit status %d",
                     WEXITSTATUS(outcome));
}

void ffmpeg_stop(ffmpeg *child)
{
    if (!child->process) return;
    kill(-child->process, SIGKILL);
    ffmpeg_wait(child, NULL);
}

carom_status ffmpeg_run(const ffmpeg_command *command, int input, int output, carom_error *error)
{
    ffmpeg child;
    TRY(ffmpeg_start(command, input, output, &child, error));
    return ffmpeg_wait(&child, error);
}

int scratch_open(const char *beside)
{
    const char *folder = beside ? beside : getenv("TMPDIR");
    if (!folder || !*folder) folder = "/tmp";
    const char *slash = strrchr(folder, '/');
    char name[PATH_MAX + 16];
    if (beside)
        snprintf(name, sizeof name, "%.*s.carom-XXXXXX", slash ? (int)(slash - folder) + 1 : 0,
                 folder);
    else
        snprintf(name, sizeof name, "%s/.carom-XXXXXX", folder);
    const int file = mkostemp(name, O_CLOEXEC);
    if (file >= 0) unlink(name);
    return file;
}
