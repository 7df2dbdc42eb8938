# Random terms of random grammars, printed and read back.
.PHONY: test-grammars
SUITES += test-grammars
GRAMMARS ?= 100

test-grammars: $(BUILD)/induct
	@python3 -B tests/property/grammars.py --count $(GRAMMARS) $<
