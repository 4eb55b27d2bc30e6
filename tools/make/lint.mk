# Formatting and static checks. FILES limits the C checks to some files.
FILES ?= $(sort $(shell find src tests tools -name '*.[ch]' ! -path '*/node_modules/*'))
PYTHON_FILES = $(shell find tests tools -name '*.py' ! -path '*/node_modules/*')
TIDY_RUNS = $(addprefix tidy/,$(filter %.c,$(FILES)))

.PHONY: format lint lint-c lint-format lint-python lint-shell lint-layers

format: ## Format the C files
	@clang-format -i $(FILES)

lint: lint-c lint-layers lint-python lint-shell ## Run every formatter and linter as a check

lint-c: lint-format $(TIDY_RUNS)

lint-format:
	@clang-format --dry-run --Werror $(FILES)

tidy/%: FORCE
	@clang-tidy --quiet $* -- $(LANGUAGE) $(WARNINGS) $(INCLUDES) -Itests -fno-caret-diagnostics

lint-layers: $(LIBRARY_OBJECTS) $(CLI_OBJECTS) $(WEB_OBJECTS)
	$(PYTHON) tools/check_layers.py src $(BUILD)/src

lint-python:
	@$(PYTHON) -m flake8 --max-line-length 100 $(PYTHON_FILES)
	@$(PYTHON) -m mypy --config-file tools/mypy.ini --cache-dir $(BUILD)/mypy \
		$(filter tools/%,$(PYTHON_FILES))

lint-shell:
	shellcheck .ci/run $(shell find tests tools \( -name '*.sh' -o -name '*.bash' \) ! -path '*/node_modules/*')
