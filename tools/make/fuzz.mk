# Fuzzing. Each tools/fuzz/NAME.c is a libFuzzer target that starts from tests/fuzz/NAME/.
FUZZ_NAMES := $(basename $(notdir $(wildcard tools/fuzz/*.c)))
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_SECONDS ?= 600
FUZZ_TARGETS = $(or $(ONLY),$(FUZZ_NAMES))

.PHONY: fuzz fuzz-replay fuzzers

$(FUZZ_NAMES:%=$(BUILD)/fuzz-%): $(BUILD)/fuzz-%: $(BUILD)/tools/fuzz/%.o $(INTERNAL)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBS)

fuzzers:
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC=clang \
		CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link' \
		$(FUZZ_TARGETS:%=$(FUZZ_BUILD)/fuzz-%)

fuzz: $(FUZZ_TARGETS:%=fuzz/%) ## Fuzz each parser, or those in ONLY, for FUZZ_SECONDS

fuzz/%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/found/$*
	@$(FUZZ_BUILD)/fuzz-$* -max_total_time=$(FUZZ_SECONDS) -timeout=25 -print_final_stats=1 \
		-artifact_prefix=$(FUZZ_BUILD)/$*- $(FUZZ_BUILD)/found/$* tests/fuzz/$* \
		2>$(FUZZ_BUILD)/$*.log || { tail -n 60 $(FUZZ_BUILD)/$*.log; exit 1; }
	@echo "$*: $$(grep '^Done' $(FUZZ_BUILD)/$*.log)"

fuzz-replay: fuzzers ## Run the fuzzers' seeds and regression inputs once
	@for name in $(FUZZ_TARGETS); do \
		$(FUZZ_BUILD)/fuzz-$$name tests/fuzz/$$name/* 2>$(FUZZ_BUILD)/$$name.replay || \
			{ tail -n 60 $(FUZZ_BUILD)/$$name.replay; exit 1; }; \
		echo "$$name: replayed $$(grep -c '^Executed' $(FUZZ_BUILD)/$$name.replay) inputs"; \
	done
