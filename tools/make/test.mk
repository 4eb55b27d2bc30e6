# Tests and conformance runs.
# Each tests/unit/*/test_*.c is a cmocka program; the other C files there are linked into all.
UNIT_SOURCES := $(sort $(wildcard tests/unit/*/test_*.c))
UNIT_SUPPORT := $(filter-out $(UNIT_SOURCES),$(sort $(wildcard tests/unit/*.c tests/unit/*/*.c)))
UNIT_TESTS := $(UNIT_SOURCES:%.c=$(BUILD)/%)
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

.PHONY: test test-unit test-cli test-sanitized test-threads conformance demo test-requirements

test-requirements: requirements
	@PKG_CONFIG='$(PKG_CONFIG)' sh tools/setup.sh check test

$(BUILD)/tests/%.o: CPPFLAGS += -Itests
$(UNIT_SOURCES:%.c=$(BUILD)/%.o) $(UNIT_SUPPORT:%.c=$(BUILD)/%.o): | test-requirements

$(BUILD)/tests/support.a: $(UNIT_SUPPORT:%.c=$(BUILD)/%.o)
	@rm -f $@
	@$(AR) rcs $@ $^

$(UNIT_TESTS): %: %.o $(BUILD)/tests/support.a $(INTERNAL)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(shell $(PKG_CONFIG) --libs cmocka)

test: test-unit test-cli ## Run the tests, which need nothing outside the repository

test-unit: $(addsuffix .run,$(filter-out $(addprefix %/,$(SKIPPED_UNIT_TESTS)),$(UNIT_TESTS)))

$(UNIT_TESTS:%=%.run): %.run: % FORCE
	@$<

test-cli: $(PROGRAM) | test-requirements
	@ORTHOFOLD=$(abspath $(PROGRAM)) $(PYTHON) tests/cli/run.py $(ONLY)

test-sanitized: ## Run the tests under AddressSanitizer and UBSan
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZERS)' test

test-threads: ## Run the threaded command tests under ThreadSanitizer
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/threads CFLAGS='-O1 -g -fsanitize=thread' \
		ONLY=thread test-cli

conformance: $(PROGRAM) ## Check the results on the real data in the folder DATA
	@$(PYTHON) tools/conformance/run.py $(abspath $(PROGRAM)) '$(DATA)' $(ONLY)

demo: $(PROGRAM) ## Score the example
	$(PROGRAM) score refs/example/reference refs/example/careful.tsv refs/example/hasty.tsv \
		--control refs/example/correct.tsv
