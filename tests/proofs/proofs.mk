# That nothing false is proved. algebra.c and ../property/proofs.py say what is checked.
.PHONY: test-algebra test-traps test-proofs proofs-long
SUITES += test-algebra test-traps test-proofs
NEEDS += z3:z3:z3

PROOF_TESTS = $(BUILD)/tests/proofs
SOUNDNESS = python3 -B tests/property/proofs.py $(BUILD)/induct $(PROOF_TESTS)/search

$(PROOF_TESTS)/algebra: $(addprefix $(PROOF_TESTS)/,algebra.o terms.o world.o) $(INTERNALS)
	$(LINK)

$(PROOF_TESTS)/search: $(addprefix $(PROOF_TESTS)/,search.o replay.o damage.o smt.o world.o) $(INTERNALS)
	$(LINK)

test-algebra: $(PROOF_TESTS)/algebra
	@$< $(if $(INSTRUMENT),1000,3000)

test-traps: $(BUILD)/induct $(PROOF_TESTS)/search
	@PATH="$$(cd $(PROOF_TESTS) && pwd):$$PATH" $(TRANSCRIPTS) tests/proofs/traps.t

test-proofs: $(BUILD)/induct $(PROOF_TESTS)/search
	@$(SOUNDNESS) --count $(if $(INSTRUMENT),12,36)

proofs-long: $(PROOF_TESTS)/algebra $(BUILD)/induct $(PROOF_TESTS)/search
	@$< 100000
	@$(SOUNDNESS) --count 800
