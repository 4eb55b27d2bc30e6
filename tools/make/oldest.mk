# A build on the oldest versions that docs/install.md names, which are those of Ubuntu 22.04. The
# libraries come from conda-forge, where mpg123 1.30 stands in for 1.29.
OLDEST := $(abspath $(BUILD))/oldest
OLDEST_PACKAGES := icu=70 libutf8proc=2.7 libsndfile=1.0.31 mpg123=1.30 python=3.10

.PHONY: test-oldest

$(OLDEST)/packages/made: tools/make/oldest.mk
	@rm -rf $(OLDEST)
	micromamba create --quiet --yes --prefix $(@D) --channel conda-forge $(OLDEST_PACKAGES)
	@touch $@

test-oldest: $(OLDEST)/packages/made ## Build and test with Ubuntu 22.04's versions; needs micromamba
	@sh tools/setup.sh check oldest
	@PKG_CONFIG_PATH=$(<D)/lib/pkgconfig $(MAKE) --no-print-directory BUILD=$(OLDEST) CC=gcc-11 \
		CFLAGS=-O0 LDFLAGS=-Wl,-rpath,$(<D)/lib PYTHON=$(<D)/bin/python test-cli test-python
