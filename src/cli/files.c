#include "cli/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

enum { READ_BLOCK = 64 << 10 };

bool buffer_reserve(Buffer *buffer, size_t more) {
    if (buffer->bytes && buffer->capacity - buffer->length >= more)
        return true;
    size_t capacity = 2 * buffer->length + more + 1;
    char *bytes = realloc(buffer->bytes, capacity);
    if (!bytes)
        return false;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

bool buffer_add(Buffer *buffer, const char *bytes, size_t length) {
    if (!buffer_reserve(buffer, length))
        return false;
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    return true;
}

ssize_t buffer_read(Buffer *buffer, int descriptor) {
    if (!buffer_reserve(buffer, READ_BLOCK))
        return -1;
    ssize_t count = read(descriptor, buffer->bytes + buffer->length, READ_BLOCK);
    if (count > 0)
        buffer->length += (size_t)count;
    return count;
}

bool buffer_load(Buffer *buffer, const char *path) {
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0)
        return false;
    buffer->length = 0;
    ssize_t count;
    do
        count = buffer_read(buffer, descriptor);
    while (count > 0 && buffer->length <= TEXT_LIMIT);
    int cause = errno;
    close(descriptor);
    errno = cause;
    return count >= 0;
}

typedef struct {
    int64_t inode, size, seconds, nanoseconds;
} Stamp;

struct Watch {
    Watch *next;
    Stamp stamp;
    char path[];
};

/* A pipe or a device can be read only once, so it never changes. */
static Stamp stamp_of(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return (Stamp){0};
    return (Stamp){(int64_t)file.st_ino, file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
}

void watch_add(Watch **list, const char *path) {
    size_t size = strlen(path) + 1;
    Watch *watch = malloc(sizeof *watch + size);
    if (!watch)
        return;
    watch->next = *list;
    watch->stamp = stamp_of(path);
    memcpy(watch->path, path, size);
    *list = watch;
}

bool watch_changed(const Watch *list) {
    for (; list; list = list->next) {
        Stamp now = stamp_of(list->path);
        if (memcmp(&now, &list->stamp, sizeof now) != 0)
            return true;
    }
    return false;
}

void watch_clear(Watch **list) {
    while (*list) {
        Watch *first = *list;
        *list = first->next;
        free(first);
    }
}

static char *existing(const char *folder, const char *name) {
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length > 0 && length < PATH_MAX && access(path, F_OK) == 0 ? strdup(path) : NULL;
}

/* A system without /proc leaves only the name that the program was started by. */
static char *executable(const char *name) {
    char *found = realpath("/proc/self/exe", NULL);
    if (found || strchr(name, '/'))
        return found ? found : realpath(name, NULL);
    for (const char *at = getenv("PATH"); at && *at && !found; at += *at == ':') {
        char path[PATH_MAX];
        size_t length = strcspn(at, ":");
        snprintf(path, sizeof path, "%.*s/%s", (int)length, at, name);
        found = realpath(path, NULL);
        at += length;
    }
    return found;
}

char *library_folder(const char *program) {
    char *prefix = executable(program);
    if (!prefix)
        return NULL;
    for (int level = 0; level < 2 && strchr(prefix, '/'); level++)
        *strrchr(prefix, '/') = '\0';
    char *folder = existing(prefix, "share/induct/rules");
    if (!folder)
        folder = existing(prefix, "rules");
    free(prefix);
    return folder;
}

char *library_file(const char *library, const char *path) {
    bool bare = path[0] && path[0] != '/' && path[0] != '.';
    return library && bare && access(path, F_OK) != 0 ? existing(library, path) : NULL;
}
