# Each tests/terminal/test_NAME.py drives the program through a pseudo-terminal.
TERMINAL_SUITES = $(patsubst tests/terminal/test_%.py,test-terminal-%,$(wildcard tests/terminal/test_*.py))
SUITES += $(TERMINAL_SUITES)
.PHONY: $(TERMINAL_SUITES)

$(TERMINAL_SUITES): test-terminal-%: $(BUILD)/induct
	@python3 -B tests/terminal/test_$*.py $(BUILD)/induct
