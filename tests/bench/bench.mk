.PHONY: setup-bench bench

setup-bench: setup
	$(INSTALL_MISSING) swipl:swi-prolog-nox:swi-prolog /usr/bin/time:time:gnu-time

# Both run, even if the first falls short.
bench: $(BUILD)/induct
	@status=0; for check in peers growth; do python3 -B tests/bench/$$check.py $< || status=1; done; exit $$status
