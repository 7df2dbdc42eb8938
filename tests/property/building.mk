# Derivations that are built by hints and by chance, against `verify`.
.PHONY: test-building
SUITES += test-building
BUILDING_WALKS ?= $(if $(INSTRUMENT),1,2)

test-building: $(BUILD)/induct
	@python3 -B tests/property/building.py --walks $(BUILDING_WALKS) $<
