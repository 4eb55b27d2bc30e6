/* The two files that describe a folder which orthofold wrote: SHA256SUMS, in sha256sum's format,
   and manifest.json. */
#pragma once

#include "base/json.h"
#include "base/output.h"

#define CHECKSUMS_FILE "SHA256SUMS"
#define MANIFEST_FILE "manifest.json"
/* Lies in a folder while its files take their names. It lists every hash that they may have, old
   and new, so that after a kill a rerun can tell them from files that the user changed. */
#define UNFINISHED_FILE CHECKSUMS_FILE ".unfinished"

/* Keeps git from changing line ends, and with them the hashes. */
#define ATTRIBUTES_FILE ".gitattributes"

/* The formats of results folders and of frozen references. */
enum { FOLDER_FORMAT = 1, REFERENCE_FORMAT = 3 };

typedef struct {
    char *name; /* below the folder */
    Digest digest;
} Checksum;

typedef ARRAY(Checksum) Checksums;

/* The name below `folder` of a file that was written there. */
const char *output_name(const OutputFile *file, const char *folder);

/* Holds a folder that is about to be written, as outputs_hold_folder does. An empty one is also
   given ATTRIBUTES_FILE, which no list of hashes has. */
bool folder_begin(Outputs *outputs, const char *folder, Error *error);

/* Writes the list for the outputs from number `first` on, which are all below `folder`. */
bool checksums_write(Outputs *outputs, size_t first, const char *folder, Error *error);

/* Has UNFINISHED_FILE committed before the outputs from number `first` on, and removed last.
   `earlier` lists what the folder held. */
bool folder_end(Outputs *outputs, size_t first, const char *folder, const Checksums *earlier,
                Error *error);

/* Reads CHECKSUMS_FILE, or UNFINISHED_FILE where the folder has that. Refuses names that lead out
   of the folder. The caller frees `list`, also after a failure. */
bool checksums_read(const char *folder, Checksums *list, Error *error);
void checksums_free(Checksums *list);

/* NULL when the name is not listed. */
const Checksum *checksums_find(const Checksums *list, const char *name);

/* Whether any entry has that name and hash. */
bool checksums_have(const Checksums *list, const char *name, const Digest *digest);

/* Reads a listed file into the empty `content`, and refuses it if it has changed. */
bool checksum_load(const Checksum *checksum, const char *folder, Buffer *content, Error *error);

/* Whether `folder` holds a file or folder `name`. False too when memory runs out, which sets
   `*failed`. */
bool folder_holds(const char *folder, const char *name, bool *failed);

/* Reads a JSON file in the folder, and refuses a newer format. NULL on failure. */
cJSON *folder_read_json(const char *folder, const char *name, Error *error);

/* Refuses to commit outputs, from number `first` on, that would change a file which exists. */
bool outputs_change_nothing(const Outputs *outputs, size_t first, const char *remedy, Error *error);
