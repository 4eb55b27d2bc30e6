# The benchmark, which docs/speed.md describes. PEER_PYTHON is a Python that has jiwer.
PEER_PYTHON ?= $(PYTHON)
RUNS ?= 5

.PHONY: bench bench-web

bench: $(PROGRAM) shared ## Time the program and its peers on the data in DATA; ONLY picks workloads
	@ORTHOFOLD_LIBRARY=$(abspath $(SHARED)) PYTHONPATH='$(CURDIR)/tools/python' \
		$(PYTHON) tools/bench/bench.py --program $(abspath $(PROGRAM)) --data '$(DATA)' \
		--scratch $(BUILD) --peer-python '$(PEER_PYTHON)' --runs $(RUNS) $(ONLY)

bench-web: npm-installed browser-tools ## Time the offline page and the npm package
	@$(MAKE) --no-print-directory bench ONLY=web
