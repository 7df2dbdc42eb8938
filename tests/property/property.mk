# Random rule systems against a naive reference evaluator. run.py says what is checked.
.PHONY: test-property test-restless property-long restless
SUITES += test-property
CI_TARGETS += test-restless

PROPERTY = python3 -B tests/property/run.py
# A small system ends before the scheduler takes turns, unless its turns are only a few steps long.
RESTLESS = $(BUILD)/restless/induct
SYSTEMS ?= 2000
# An instrumented program is several times slower.
QUICK_SYSTEMS = $(if $(INSTRUMENT),60,240)

restless:
	+@$(SUBMAKE) -s BUILD=$(BUILD)/restless CPPFLAGS="$(CPPFLAGS) -DINDUCT_RESTLESS" $(RESTLESS)

test-property: $(BUILD)/induct
	@$(PROPERTY) --count $(QUICK_SYSTEMS) $<

test-restless: restless
	@$(PROPERTY) --first $(QUICK_SYSTEMS) --count 60 $(RESTLESS)

property-long: $(BUILD)/induct restless
	@$(PROPERTY) --count $(SYSTEMS) $< $(RESTLESS)
