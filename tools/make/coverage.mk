# Line coverage of src/, through gcc's gcov and gcovr.
COVERAGE_BUILD := $(BUILD)/coverage
LEAST_COVERAGE := 90
# Counting lines makes it twenty times slower, and `make test` and `make test-sanitized` run it.
SIMULATION := stats/test_coverage

.PHONY: coverage

coverage: ## Measure the lines of src/ that the unit, command and fault tests run
	@[ ! -d $(COVERAGE_BUILD) ] || find $(COVERAGE_BUILD) -name '*.gcda' -exec rm {} +
	@$(MAKE) --no-print-directory BUILD=$(COVERAGE_BUILD) CC=gcc SKIPPED_UNIT_TESTS=$(SIMULATION) \
		CFLAGS='-Og --coverage -fprofile-update=atomic' test run-faults
	@$(PYTHON) -m gcovr --root . --filter src/ --sort-percentage \
		--fail-under-line $(LEAST_COVERAGE) $(COVERAGE_BUILD) --output $(COVERAGE_BUILD)/lines.txt \
		--print-summary || { echo "below $(LEAST_COVERAGE)%: see $(COVERAGE_BUILD)/lines.txt"; exit 1; }
	@echo "The files with the lowest coverage; $(COVERAGE_BUILD)/lines.txt has all, line by line:"
	@awk '/^src\// { file = $$1 } /%/ && !/^TOTAL/ { for (i = 1; i <= NF; i++) if ($$i ~ /^[0-9]+%$$/) \
		print "  " $$i, file }' $(COVERAGE_BUILD)/lines.txt | sort -n | head -n 10
