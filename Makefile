# Builds orthofold into build/. `make help` lists the targets; tools/make/ holds all but the build.
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
# Debian's own Python is the one that sees the python3-* packages.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
export PYTHONDONTWRITEBYTECODE = 1

VERSION := $(shell sed -n 's/^.define OF_VERSION "\(.*\)"/\1/p' src/orthofold.h)
LIBRARIES := icu-uc icu-i18n libutf8proc libcjson sndfile libmpg123 nettle expat zlib minizip

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wno-overlength-strings $(if $(WERROR),-Werror)
# Contracted floating point would make results differ between processors.
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64 -ffp-contract=off
NATIVE := -pthread -fPIC -fno-semantic-interposition
# These expand when used, so that they see what `make setup` has just installed.
INCLUDES = -Isrc $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES) 2>/dev/null))
LIBS = $(shell $(PKG_CONFIG) --libs $(LIBRARIES) 2>/dev/null) -lm -pthread
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) $(NATIVE) -MMD -MP

CLI_SOURCES := $(sort $(wildcard src/cli/*.c))
LIBRARY_SOURCES := $(filter-out src/cli/% src/web/%,$(sort $(shell find src -name '*.c')))
EMBEDDED := $(sort $(shell find tables src/report/assets src/read -type f ! -name '*.md' ! -name '*.[ch]' 2>/dev/null))
CLI_OBJECTS := $(CLI_SOURCES:%.c=$(BUILD)/%.o)
WEB_OBJECTS := $(BUILD)/src/web/callbacks.o
LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o
# Every symbol is visible in this archive, for the program and the tests. It is not installed.
INTERNAL := $(BUILD)/internal.a
PROGRAM := $(BUILD)/orthofold

.PHONY: all clean help setup requirements FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAM) ## Build the program

setup: ## Install the system packages that are missing
	@sh tools/setup.sh install build test

requirements: $(filter setup,$(MAKECMDGOALS))
	@[ -n '$(PORTABLE)' ] || CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh tools/setup.sh check build

$(BUILD)/%.o: %.c | requirements
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -c -o $@ $<

# Rewritten only when a file is added or removed, which no timestamp would show.
$(BUILD)/file-list: FORCE
	@mkdir -p $(@D)
	@echo '$(LIBRARY_SOURCES) $(EMBEDDED)' | cmp -s - $@ || echo '$(LIBRARY_SOURCES) $(EMBEDDED)' >$@

$(BUILD)/embedded.c: tools/embed.sh $(EMBEDDED) $(BUILD)/file-list
	@sh tools/embed.sh $(EMBEDDED) >$@

$(BUILD)/embedded.o: $(BUILD)/embedded.c | requirements
	@$(COMPILE) -c -o $@ $<

$(INTERNAL): $(LIBRARY_OBJECTS) $(BUILD)/file-list
	@rm -f $@
	@$(AR) rcs $@ $(LIBRARY_OBJECTS)

$(PROGRAM): $(CLI_OBJECTS) $(INTERNAL)
	@echo "  LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

clean: ## Remove everything that was built
	rm -rf $(BUILD)

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' Makefile tools/make/*.mk | \
		awk -F'|' '{printf "  %-14s %s\n", $$1, $$2}'

include $(sort $(wildcard tools/make/*.mk))
-include $(shell find $(BUILD)/src $(BUILD)/tests $(BUILD)/tools -name '*.d' 2>/dev/null)
