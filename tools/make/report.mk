# Checks of report.html and the offline page. They need Node.js, and the tests need Chromium and
# Firefox on the PATH.
BROWSER_TESTS := tests/browser
NODE_MODULES := $(BROWSER_TESTS)/node_modules
PRETTIER := $(NODE_MODULES)/.bin/prettier --print-width 100 --log-level warn
FORMATTED_JS := $(shell find src $(BROWSER_TESTS) -name node_modules -prune -o \( -name '*.js' -o -name '*.css' \) -print)

.PHONY: browser-tools bench-browser format-js test-browser test-page lint-js screenshot

browser-tools: $(NODE_MODULES)/.package-lock.json

$(NODE_MODULES)/.package-lock.json: $(BROWSER_TESTS)/package-lock.json
	cd $(BROWSER_TESTS) && npm ci --ignore-scripts --no-audit --no-fund

test-browser: $(PROGRAM) browser-tools ## Drive the HTML report in Chromium and Firefox
	ORTHOFOLD=$(abspath $(PROGRAM)) node --test --test-reporter=spec $(BROWSER_TESTS)/$(or $(ONLY),*).test.js

bench-browser: $(PROGRAM) browser-tools ## Time each action in the report
	ORTHOFOLD=$(abspath $(PROGRAM)) node $(BROWSER_TESTS)/bench.js $(SCORE)

format-js: browser-tools ## Format the JavaScript and CSS
	@$(PRETTIER) --write $(FORMATTED_JS)

lint-js: browser-tools ## Lint and type-check the JavaScript
	@$(PRETTIER) --check $(FORMATTED_JS)
	$(NODE_MODULES)/.bin/eslint --config $(BROWSER_TESTS)/eslint.config.js src $(BROWSER_TESTS)
	for project in $(BROWSER_TESTS)/tsconfig*.json; do $(NODE_MODULES)/.bin/tsc --project $$project || exit; done

screenshot: $(PROGRAM) web browser-tools ## Make the pictures in docs again
	ORTHOFOLD=$(abspath $(PROGRAM)) node $(BROWSER_TESTS)/screenshot.js docs

test-page: $(PROGRAM) web browser-tools ## Drive the offline page in Chromium and Firefox
	ORTHOFOLD=$(abspath $(PROGRAM)) PAGE=$(abspath $(WEB))/orthofold.html node --test \
		--test-reporter=spec $(BROWSER_TESTS)/page/$(or $(ONLY),*).test.js
