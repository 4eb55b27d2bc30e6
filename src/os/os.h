/* Everything that orthofold asks of the operating system. The rest of the code is ISO C, so a port
   supplies only these functions: this folder has them for POSIX, and web/os.js for WebAssembly. A
   call that fails leaves its reason in errno. */
#ifndef ORTHOFOLD_OS_OS_H
#define ORTHOFOLD_OS_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Files and folders. */

/* OS_OTHER is a pipe, a device or a socket. */
typedef enum { OS_MISSING, OS_FILE, OS_FOLDER, OS_OTHER } OsKind;

/* All but `is_link` describe what a symbolic link leads to. */
typedef struct {
    OsKind kind;
    bool is_link;
    uint64_t size;
    uint64_t device, inode; /* together they identify the file */
} OsStatus;

enum { OS_STANDARD_INPUT, OS_STANDARD_OUTPUT, OS_STANDARD_ERROR };

/* Of the path or, if that is NULL, of the open `file`. */
OsStatus os_status(const char *path, int file);

/* Gives a path that a user typed a slash between its parts, as all other code expects. */
void os_standard_path(char *path);

/* The absolute path without links, and what one link holds. The caller frees them. */
char *os_real_path(const char *path);
char *os_link_target(const char *path);

/* OS_LOCK opens a folder, and keeps other processes from locking it until it is closed. It fails
   with EWOULDBLOCK if the folder stays locked for half a minute. */
typedef enum { OS_READ, OS_APPEND, OS_LOCK } OsMode;

/* An open file, or -1. */
int os_open(const char *path, OsMode mode);

/* The bytes read, which are 0 at the end, or -1. Reads at `offset`, or at OS_NEXT what is next. */
#define OS_NEXT UINT64_MAX
ptrdiff_t os_read(int file, uint64_t offset, void *bytes, size_t size);
bool os_write(int file, const void *bytes, size_t size);
bool os_close(int file);

/* Calls `found` with each name but "." and "..", and fails as soon as that does. */
bool os_list(const char *folder, bool (*found)(void *context, const char *name), void *context);
bool os_make_folder(const char *path);
bool os_rename(const char *from, const char *to);
/* A file, or an empty folder. */
bool os_remove(const char *path);

/* Creates a hidden file beside `path` and with its permissions, to be renamed to it when whole.
   `number` tells one run's files apart. The caller frees `*temporary`, its path. */
#define OS_TEMPORARY_PREFIX ".orthofold-partial-"
int os_create_temporary(const char *path, size_t number, char **temporary);
/* Removes this user's temporary files whose process has ended; other machines' go after a day. */
void os_sweep_temporaries(const char *folder);

/* Threads and memory. */

typedef void OsWork(void *context, size_t thread);

/* Calls `work` on `count` threads at once, of which the caller's is number 0, and waits for them.
   Returns how many could start. The others take the caller's locale. */
enum { MAX_THREADS = 256 };
size_t os_run_threads(size_t count, OsWork *work, void *context);
/* Those that this process may use, from 1 to MAX_THREADS. */
size_t os_processors(void);

/* Does `work` while no other thread is in this function. */
void os_run_alone(OsWork *work, void *context);
/* Does `work` with signals held back: Ctrl-C and the like take effect afterwards. */
void os_run_uninterrupted(OsWork *work, void *context);

/* A hint that all of a large block will be used, which then takes fewer page faults. */
void os_use_large_pages(void *memory, size_t size);

/* Puts the calling thread in the C locale, so that numbers read and print alike whatever the host
   program set. The second takes what the first gave, even the NULL of a failure. */
void *os_enter_c_locale(void);
void os_leave_c_locale(void *earlier);

/* The terminal, for the program alone. */

typedef struct {
    bool shows_colour; /* standard output goes to a terminal that can */
    bool shows_errors; /* standard error goes to a terminal */
    unsigned width;    /* 0 when it is unknown */
} OsTerminal;

/* Also makes a closed pipe or a limit on file sizes fail the write, not end the process. */
OsTerminal os_open_terminal(void);

#endif
