# The source archive and the Debian package.
ARCHIVE := $(BUILD)/orthofold-$(VERSION).tar.gz
DEB_STAGE = $(abspath $(BUILD))/deb/debian/orthofold

.PHONY: dist deb test-package release-check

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

release-check: ## Run the checks that .ci/run leaves out; needs micromamba
	@sh tools/setup.sh install build test lint python package oldest
	@$(MAKE) --no-print-directory WERROR=1 test-package coverage test-faults test-oldest
	@echo "Every check of a release has passed."
