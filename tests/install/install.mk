PLAIN_SUITES += test-install
.PHONY: test-install

test-install:
	+@$(SUBMAKE) -s dist
	@tests/install/run $(BUILD)/$(DIST).tar.gz
