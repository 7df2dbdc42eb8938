/* The program's side of the file system: reading within the size limit, noticing changes, and
 * finding the library of rule files. */
#ifndef INDUCT_FILES_H
#define INDUCT_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* The library refuses a longer text, so reading stops just past it. */
enum { TEXT_LIMIT = 64 << 20 };

/* A zeroed buffer is empty. Its owner frees the bytes. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} Buffer;

/* These fail only for lack of memory, and set errno. */
bool buffer_reserve(Buffer *buffer, size_t more);
bool buffer_add(Buffer *buffer, const char *bytes, size_t length);
/* Appends what one read gives, and returns as that does. */
ssize_t buffer_read(Buffer *buffer, int descriptor);
/* Replaces the contents by a file's. False, with errno set, if it cannot be read. */
bool buffer_load(Buffer *buffer, const char *path);

/* Files as they were when they were read. A missing file is watched for its coming. */
typedef struct Watch Watch;

void watch_add(Watch **list, const char *path);
bool watch_changed(const Watch *list);
void watch_clear(Watch **list);

/* The folder of the shipped rule files, found from the executable; or NULL. The caller frees it. */
char *library_folder(const char *program);
/* The library's file of that name if only the library has one; else NULL. The caller frees it. */
char *library_file(const char *library, const char *path);

#endif
