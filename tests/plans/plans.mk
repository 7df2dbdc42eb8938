# Golden tests of the planner's passes. `make passes` builds the program that prints them.
.PHONY: passes test-plans
SUITES += test-plans
PASSES = $(BUILD)/tests/plans/passes

passes: $(PASSES)

$(PASSES): $(PASSES).o $(BUILD)/tests/plans/print.o $(INTERNALS)
	$(LINK)

test-plans: $(PASSES) $(BUILD)/induct
	@PATH="$$(cd $(BUILD)/tests/plans && pwd):$$PATH" $(TRANSCRIPTS) $(wildcard tests/plans/*.t)
