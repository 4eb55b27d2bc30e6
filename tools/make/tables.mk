# The shipped spelling models, and the lock on released tables.
MODELS := build/models
TABLE_LOCK := tables/released.lock

.PHONY: models lock-tables

# A released file never changes, so they are written beside the program.
models: $(PROGRAM) ## Learn the shipped spelling models again from the folder DATA, into build/models
	@mkdir -p $(MODELS)
	$(PROGRAM) learn '$(DATA)/kurdish/sorani-train.tsv' --text-column latin --profile ckb@1 --markup none \
		--model tools/models/kurdish-seed.model --name kurdish-spelling --out $(MODELS)/kurdish-spelling@1.model
	$(PYTHON) tools/models/latin.py $(PROGRAM) '$(DATA)' $(MODELS)

# It only adds lines, so a released file that has changed still fails `orthofold tables check`.
lock-tables: ## Add the hashes of new tables, profiles and models to the lock file
	@cd tables && for file in *@*; do \
		grep -qF "  $$file" $(notdir $(TABLE_LOCK)) 2>/dev/null || \
			{ sha256sum "$$file" 2>/dev/null || shasum -a 256 "$$file"; } >>$(notdir $(TABLE_LOCK)); \
	done
