# What `derive` prints as text, `verify` reads back.
.PHONY: test-rereading
SUITES += test-rereading

test-rereading: $(BUILD)/induct
	@python3 -B tests/property/rereading.py $<
