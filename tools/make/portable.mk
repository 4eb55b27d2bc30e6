# Builds that hold their libraries: WebAssembly for the page and for Node, and the wheel.
# The libraries come from Debian's source packages, and are compiled once into CACHE.
CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/orthofold
LIBRARY_PACKAGES := icu utf8proc cjson libsndfile mpg123 nettle expat zlib minizip flac libogg \
	libvorbis opus
# A changed recipe gets a folder of its own.
RECIPE = $(CACHE)/$(firstword $(shell cat tools/portable/sources.sh tools/portable/libraries.sh | cksum))
WEB := $(BUILD)/web
WASM_BUILD := $(BUILD)/wasm
# Debian's Emscripten needs Debian's modules, whichever Node runs it.
EMSCRIPTEN := NODE_PATH=/usr/share/nodejs

.PHONY: web wheel library-sources wasm-module

# $(call libraries,TARGET,VARIABLES) compiles them unless they are there.
libraries = [ -e '$(RECIPE)/$(1)/done' ] || { echo "Compiling the libraries into $(RECIPE)/$(1)"; \
	$(2) sh tools/portable/libraries.sh '$(RECIPE)/sources' '$(RECIPE)/$(1)' && touch '$(RECIPE)/$(1)/done'; }

licences = cat LICENSE tools/portable/notice.txt '$(RECIPE)/$(1)/licences.txt'

library-sources:
	@sh tools/setup.sh install sources
	@[ -e '$(RECIPE)/sources/done' ] || { rm -rf '$(RECIPE)/sources' && \
		sh tools/portable/sources.sh '$(RECIPE)/sources' $(LIBRARY_PACKAGES) && \
		touch '$(RECIPE)/sources/done'; }

web: library-sources ## Build the offline page and the npm package, into build/web
	@sh tools/setup.sh install web
	@$(call libraries,wasm,$(EMSCRIPTEN) CC=emcc CXX=em++ AR=emar CFLAGS=-Os DATA_SECTION='""$(COMMA)@')
	@$(EMSCRIPTEN) $(MAKE) --no-print-directory BUILD=$(WASM_BUILD) CC=emcc CFLAGS='-O2 -msimd128' \
		NATIVE= PORTABLE='$(RECIPE)/wasm' wasm-module
	@{ $(call licences,wasm); printf "\n\n==== Emscripten's C and C++ libraries ====\n\n"; \
		cat /usr/share/doc/emscripten/copyright; } >$(WASM_BUILD)/licences.txt
	@$(PYTHON) tools/portable/web.py $(WASM_BUILD)/orthofold.wasm $(WASM_BUILD)/licences.txt \
		$(VERSION) $(WEB)

# A wheel runs on no glibc older than its compiler's. conda-forge has a compiler for glibc 2.17,
# which old clusters need. With OLD_COMPILER empty, the system's is used.
OLD_COMPILER ?= $(if $(shell command -v micromamba),$(CACHE)/compiler)
MACHINE := $(shell uname -m)
WHEEL_TOOL = $(if $(OLD_COMPILER),$(OLD_COMPILER)/bin/$(MACHINE)-conda-linux-gnu-)
WHEEL_TOOLS = CC='$(WHEEL_TOOL)gcc' CXX='$(WHEEL_TOOL)g++' AR='$(WHEEL_TOOL)ar'
WHEEL_NAME = wheel$(if $(OLD_COMPILER),-old)
WHEEL_BUILD = $(BUILD)/$(WHEEL_NAME)

wheel: library-sources ## Build a Linux wheel that needs no system package, into build
	@[ -z '$(OLD_COMPILER)' ] || [ -e '$(WHEEL_TOOL)g++' ] || micromamba create --quiet --yes \
		--prefix '$(OLD_COMPILER)' --channel conda-forge gxx_impl_linux-$(MACHINE:x86_%=%)=12 \
		sysroot_linux-$(MACHINE:x86_%=%)=2.17
	@# That file would make each binary look for libraries in the compiler's folder.
	@[ -z '$(OLD_COMPILER)' ] || rm -f '$(OLD_COMPILER)'/lib/gcc/*/*/specs
	@$(call libraries,$(WHEEL_NAME),$(WHEEL_TOOLS) CFLAGS='-O1 -fPIC -Wa$(COMMA)--noexecstack' \
		DATA_SECTION='"a"')
	@$(MAKE) --no-print-directory BUILD=$(WHEEL_BUILD) $(WHEEL_TOOLS) CFLAGS=-O2 \
		PORTABLE='$(RECIPE)/$(WHEEL_NAME)' LDFLAGS='-s -static-libgcc -Wl,--gc-sections' \
		shared $(WHEEL_BUILD)/orthofold
	@$(call licences,$(WHEEL_NAME)) >$(WHEEL_BUILD)/licences.txt
	@rm -f $(BUILD)/orthofold-*manylinux*.whl
	@$(PYTHON) tools/python/orthofold_build.py $(WHEEL_BUILD) $(WHEEL_BUILD)/licences.txt $(BUILD)

COMMA := ,
OPEN := (

# PORTABLE is the folder of the compiled libraries, which then replace the system's.
ifdef PORTABLE
INCLUDES = -Isrc -isystem $(PORTABLE)/include -DU_STATIC_IMPLEMENTATION
LIBS = $(PORTABLE)/libraries.a -l:libstdc++.a -lm -pthread
endif

# src/web/os.js supplies what os/ does elsewhere, so those functions stay undefined.
WASM_OBJECTS := $(filter-out $(BUILD)/src/os/%,$(LIBRARY_OBJECTS)) $(CLI_OBJECTS) $(WEB_OBJECTS)
WASM_EXPORTS = orthofold_main web_attach malloc free __errno_location \
	$(shell grep -v '^typedef' src/orthofold.h | grep -oE '\bof_[a-z_]+\$(OPEN)' | tr -d '$(OPEN)')

wasm-module: CPPFLAGS += -Dmain=orthofold_main -Wno-missing-prototypes
wasm-module: $(BUILD)/orthofold.wasm

# The stack comes first in memory, so that overflowing it stops the program and changes no data.
$(BUILD)/orthofold.wasm: $(WASM_OBJECTS) $(BUILD)/file-list $(PORTABLE)/libraries.a
	@echo "  LD $@"
	@em++ -O1 --no-entry -o $@ $(WASM_OBJECTS) $(PORTABLE)/libraries.a -sERROR_ON_UNDEFINED_SYMBOLS=0 \
		-sWARN_ON_UNDEFINED_SYMBOLS=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=32MB \
		-sTOTAL_STACK=8MB -sWASM_BIGINT -Wl,--stack-first -Wl,--strip-all \
		-sEXPORTED_FUNCTIONS=$(subst $() ,$(COMMA),$(WASM_EXPORTS:%=_%))
