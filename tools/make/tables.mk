# The shipped spelling models, and the lock on released tables.
KURDISH_MODEL := tables/kurdish-spelling@1.model
TABLE_LOCK := tables/released.lock

.PHONY: models lock-tables

models: $(PROGRAM) ## Learn the shipped spelling models again from the folder DATA
	$(PROGRAM) learn '$(DATA)/kurdish/sorani-train.tsv' --text-column latin --profile ckb@1 \
		--model tools/models/kurdish-seed.model --name kurdish-spelling --out $(KURDISH_MODEL)
	$(PYTHON) tools/models/latin.py $(PROGRAM) '$(DATA)' tables

# It only adds lines, so a released file that has changed still fails `orthofold tables check`.
lock-tables: ## Add the hashes of new tables, profiles and models to the lock file
	@cd tables && for file in *@*; do \
		grep -qF "  $$file" $(notdir $(TABLE_LOCK)) 2>/dev/null || \
			{ sha256sum "$$file" 2>/dev/null || shasum -a 256 "$$file"; } >>$(notdir $(TABLE_LOCK)); \
	done
