# The source archive, the Debian package, and the tests of every kind of package.
ARCHIVE := $(BUILD)/orthofold-$(VERSION).tar.gz
DEB_STAGE = $(abspath $(BUILD))/deb/debian/orthofold

.PHONY: dist deb test-package npm-installed test-node test-portable release-check

dist: ## Make a source archive of the last commit
	@[ -e .git ] || { echo "make dist needs a git checkout" >&2; exit 1; }
	@git diff --quiet HEAD || echo "warning: changes that are not committed are left out" >&2
	@mkdir -p $(BUILD)
	git archive --prefix=orthofold-$(VERSION)/ -o $(ARCHIVE) HEAD

deb: all ## Make a Debian package
	@rm -rf $(BUILD)/deb
	@$(MAKE) --no-print-directory install DESTDIR='$(DEB_STAGE)' PREFIX=/usr \
		LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH) >/dev/null
	@sh tools/package/deb.sh $(BUILD) $(VERSION)

test-package: all ## Install in every documented way, and run the main job from each
	@sh tools/setup.sh check package
	@BUILD='$(abspath $(BUILD))' $(PYTHON) -m unittest discover -s tests/package $(ONLY:%=-k %)

npm-installed: web
	@rm -rf $(BUILD)/npm
	@npm install --global --offline --no-audit --no-fund --silent --prefix $(BUILD)/npm \
		$(abspath $(WEB))/orthofold-$(VERSION).tgz

test-node: npm-installed ## Run the command tests under Node
	@ORTHOFOLD=$(abspath $(BUILD))/npm/bin/orthofold $(PYTHON) tests/cli/run.py $(ONLY)

$(BUILD)/windows/node.exe:
	micromamba create --quiet --yes --prefix $(abspath $(@D)) --channel conda-forge \
		--platform win-64 --no-deps nodejs=20

test-portable: $(PROGRAM) web wheel $(BUILD)/windows/node.exe ## Try the npm package, in Wine too, and the wheel
	@sh tools/setup.sh install portable
	@BUILD='$(abspath $(BUILD))' $(PYTHON) -m unittest discover -s tests/portable $(ONLY:%=-k %)

release-check: ## Run the checks that .ci/run leaves out; needs micromamba
	@sh tools/setup.sh install build test lint python package oldest sources web portable
	@$(MAKE) --no-print-directory WERROR=1 test-package coverage test-faults test-oldest
	@$(MAKE) --no-print-directory WERROR=1 test-node test-portable
	@echo "Every check of a release has passed."
