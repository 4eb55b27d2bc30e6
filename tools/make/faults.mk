# Fault injection, which tests/faults/run.py describes. It needs a linker that has --wrap.
FAULTY := $(BUILD)/orthofold-faulty
WRAPPED := main malloc calloc realloc aligned_alloc write mkdir renameat

.PHONY: test-faults run-faults

$(FAULTY): $(BUILD)/tests/faults/inject.o $(CLI_OBJECTS) $(INTERNAL)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(WRAPPED:%=-Wl,--wrap=%) -o $@ $^ $(LIBS)

# It shares its objects with test-sanitized.
test-faults: ## Fail each allocation and file operation in turn, and kill the program at each
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZERS)' run-faults

run-faults: $(FAULTY)
	@$(PYTHON) tests/faults/run.py $(abspath $(FAULTY)) $(ONLY)
