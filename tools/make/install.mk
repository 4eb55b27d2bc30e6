# The libraries, the man pages, and installing. docs/install.md lists what goes where.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
DOCDIR ?= $(DATADIR)/doc/orthofold
OBJCOPY ?= objcopy

ABI := $(firstword $(subst ., ,$(VERSION)))
STATIC := $(BUILD)/liborthofold.a
ifeq ($(shell uname -s),Darwin)
LINK_NAME := liborthofold.dylib
SONAME := liborthofold.$(ABI).dylib
SHARED := $(BUILD)/liborthofold.$(VERSION).dylib
SHARED_FLAGS := -dynamiclib -install_name @rpath/$(SONAME) -Wl,-exported_symbol,'_of_*'
LOCALISE = $(LD) -r -exported_symbol '_of_*' -o $@ $(LIBRARY_OBJECTS)
else
LINK_NAME := liborthofold.so
SONAME := $(LINK_NAME).$(ABI)
SHARED := $(BUILD)/$(LINK_NAME).$(VERSION)
SHARED_FLAGS := -shared -Wl,-soname,$(SONAME) -Wl,--version-script=tools/package/exports.map
# 32-bit x86 shares its thunks between objects, so they must stay global.
LOCALISE = $(CC) -r -nostdlib -o $@ $(LIBRARY_OBJECTS) && \
	$(OBJCOPY) --wildcard --keep-global-symbol='of_*' --keep-global-symbol='__x86.get_pc_thunk.*' $@
endif
GENERATED := $(addprefix $(BUILD)/,orthofold.1 orthofold-table.5 orthofold.bash)
PLACE = BUILD='$(BUILD)' DESTDIR='$(DESTDIR)' PREFIX='$(PREFIX)' BINDIR='$(BINDIR)' \
	LIBDIR='$(LIBDIR)' INCLUDEDIR='$(INCLUDEDIR)' DATADIR='$(DATADIR)' MANDIR='$(MANDIR)' \
	DOCDIR='$(DOCDIR)' VERSION='$(VERSION)' LIBS='$(strip $(LIBS))' sh tools/package/place.sh

.PHONY: install uninstall shared

all: shared $(STATIC) $(GENERATED)

shared: $(BUILD)/$(LINK_NAME)

$(SHARED): $(LIBRARY_OBJECTS) $(BUILD)/file-list tools/package/exports.map
	@echo "  LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $(SHARED_FLAGS) -o $@ $(LIBRARY_OBJECTS) $(LIBS)

$(BUILD)/$(LINK_NAME): $(SHARED)
	@ln -sf $(notdir $<) $(BUILD)/$(SONAME)
	@ln -sf $(notdir $<) $@

# One object in which only of_* is global, so that no internal name can clash with a user's.
$(BUILD)/library.o: $(LIBRARY_OBJECTS) $(BUILD)/file-list
	@$(LOCALISE) || { echo "warning: $(STATIC) will show its internal names" >&2; : >$@; }

$(STATIC): $(BUILD)/library.o $(INTERNAL)
	@echo "  AR $@"
	@rm -f $@
	@if [ -s $< ]; then $(AR) rcs $@ $<; else cp $(INTERNAL) $@; fi

$(BUILD)/orthofold.1: docs/man/orthofold.1.in tools/package/man_commands.sh $(PROGRAM)
	@sh tools/package/man_commands.sh $(PROGRAM) $(VERSION) $< >$@

$(BUILD)/orthofold-table.5: docs/man/orthofold-table.5.in tools/package/man_markdown.awk \
		docs/reference/tables.md
	@mkdir -p $(@D)
	@{ sed 's/@VERSION@/$(VERSION)/' $<; \
		awk -f tools/package/man_markdown.awk $(filter %.md,$^) </dev/null; } >$@

$(BUILD)/orthofold.bash: $(PROGRAM)
	@$(PROGRAM) --completion >$@

install: all ## Install below PREFIX (/usr/local), staged in DESTDIR if that is set
	@$(PLACE) install $(notdir $(SHARED)) $(SONAME) $(LINK_NAME)

uninstall: ## Remove what install put there
	@$(PLACE) uninstall $(notdir $(SHARED)) $(SONAME) $(LINK_NAME)
