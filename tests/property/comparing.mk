# `compare` against sets that are worked out in Python.
.PHONY: test-comparing
SUITES += test-comparing

test-comparing: $(BUILD)/induct
	@python3 -B tests/property/comparing.py $<
