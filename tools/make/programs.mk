# Checks of what is written for other programs. They need pdfLaTeX and Praat on the PATH.
.PHONY: test-programs

test-programs: $(PROGRAM) ## Compile the LaTeX, and open an exported TextGrid in Praat
	@sh tools/setup.sh check programs
	@ORTHOFOLD=$(abspath $(PROGRAM)) PYTHONPATH='$(CURDIR)/tests/cli' \
		$(PYTHON) -m unittest discover -s tests/programs $(ONLY:%=-k %)
