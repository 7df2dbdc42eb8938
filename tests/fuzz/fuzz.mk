# Each tests/fuzz/NAME.c is a libFuzzer target. `make fuzz-NAME` runs it for FUZZ_SECONDS, and leaves
# its corpus and findings in $(BUILD)/fuzz; `make fuzz` runs them all.
FUZZ_SECONDS ?= 600
FUZZ_LIMIT = -max_total_time=$(FUZZ_SECONDS)
FUZZ_NAMES = $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ = $(BUILD)/fuzz
CI_TARGETS += fuzz-seeds
.PHONY: fuzz fuzz-seeds fuzz-build $(FUZZ_NAMES:%=fuzz-%)

fuzz: $(FUZZ_NAMES:%=fuzz-%)

# Only the first inputs, so that the outcome does not depend on chance.
fuzz-seeds:
	+@$(SUBMAKE) -s fuzz FUZZ_LIMIT="-runs=0 -verbosity=0"

fuzz-build:
	+@$(SUBMAKE) -s BUILD=$(FUZZ) CC=clang $(SANITIZED) \
		INSTRUMENT="$(SANITIZERS) -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp" \
		$(FUZZ_NAMES:%=$(FUZZ)/tests/fuzz/%)
	tests/fuzz/seeds $(FUZZ)/corpus

$(FUZZ_NAMES:%=$(BUILD)/tests/fuzz/%): %: %.o $(INTERNALS)
	$(LINK) -fsanitize=fuzzer

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: fuzz-build
	@mkdir -p $(FUZZ)/corpus/$*
	$(FUZZ)/tests/fuzz/$* $(FUZZ_LIMIT) -timeout=20 -max_len=4096 -entropic=0 -dict=tests/fuzz/words.dict \
		-artifact_prefix=$(FUZZ)/$*- $(FUZZ)/corpus/$*
