# The Python module in tools/python/. pip builds it through tools/python/orthofold_build.py.
.PHONY: test-python

test-python: shared $(PROGRAM) ## Test the Python module against the built library
	@ORTHOFOLD=$(abspath $(PROGRAM)) ORTHOFOLD_LIBRARY=$(abspath $(SHARED)) \
		PYTHONPATH='$(CURDIR)/tools/python' $(PYTHON) -m unittest discover -s tests/python $(ONLY:%=-k %)
