# The playground: `make setup-web web` writes $(BUILD)/web/, and `make serve` shows it.
.PHONY: setup-web web serve web-test web-lint

CI_TARGETS += setup-web web-lint web-test
PORT ?= 8000

WASM = $(BUILD)/wasm
VENDOR = $(WASM)/vendor
XXHASH ?= /usr/include/xxhash.h
EMSCRIPTEN_LICENCE ?= /usr/share/doc/emscripten/copyright
WEB_MODULES = src/web/node_modules/.package-lock.json
WEB_TOOLS = $(abspath src/web/node_modules/.bin)
WEB_SOURCES = $(filter-out src/web/node_modules%,$(wildcard src/web/*.* src/web/*/*.*))
WASM_OBJECTS = $(LIBRARY_OBJECTS:$(BUILD)/%=$(WASM)/%) $(VENDOR)/mini-gmp.o $(VENDOR)/utf8proc.o

# Debian's emscripten looks for Debian's Node modules, which another build of Node does not.
EMCC = NODE_PATH=/usr/share/nodejs emcc -O2
WASM_COMPILE = $(EMCC) $(INCLUDES) -I$(VENDOR) -MMD -MP -c -o $@ $<
WASM_EXPORTS = malloc free $(sort $(shell grep -o 'induct_[a-z_]*' src/induct.h))
comma = ,
# The stack is twice a terminal's. Past the largest memory malloc fails, and the command says so.
WASM_SETTINGS = MODULARIZE EXPORT_ES6 USE_ES6_IMPORT_META=0 ENVIRONMENT=web FILESYSTEM=0 DYNAMIC_EXECUTION=0 \
	TOTAL_STACK=16MB INITIAL_MEMORY=32MB ALLOW_MEMORY_GROWTH MAXIMUM_MEMORY=2GB ALLOW_TABLE_GROWTH \
	EXPORTED_RUNTIME_METHODS=addFunction,UTF8ToString \
	EXPORTED_FUNCTIONS=$(subst $() ,$(comma),$(WASM_EXPORTS:%=_%))

setup-web: setup
	$(INSTALL_MISSING) emcc:emscripten:emscripten node:nodejs:node npm:npm:node chromium:chromium:chromium \
		xz:xz-utils:xz :ca-certificates:
	+@$(MAKE) --no-print-directory -s $(WEB_MODULES) $(VENDOR)/gmp.h

$(WEB_MODULES): src/web/package-lock.json
	cd src/web && npm ci --ignore-scripts --no-audit --no-fund

$(VENDOR)/mini-gmp.c:
	sh src/web/fetch-sources $(VENDOR)

$(VENDOR)/gmp.h: | $(VENDOR)/mini-gmp.c
	cp $(XXHASH) $(VENDOR)/
	cp $(EMSCRIPTEN_LICENCE) $(VENDOR)/emscripten.txt
	cp "$$(em-config EMSCRIPTEN_ROOT)/system/lib/libc/musl/COPYRIGHT" $(VENDOR)/musl.txt
	cp $(VENDOR)/mini-gmp.h $@

$(VENDOR)/%.o: $(VENDOR)/gmp.h
	$(EMCC) -DNDEBUG -c -o $@ $(@:.o=.c)

$(WASM)/src/%.o: src/%.c | $(BUILD)/gen/parser.c $(VENDOR)/gmp.h
	@mkdir -p $(@D)
	$(WASM_COMPILE) $(WARNINGS)

$(WASM)/gen/%.o: $(BUILD)/gen/%.c | $(BUILD)/gen/parser.c $(VENDOR)/gmp.h
	@mkdir -p $(@D)
	$(WASM_COMPILE)

$(WASM)/induct.js: $(WASM_OBJECTS) src/web/web.mk
	$(EMCC) --no-entry $(WASM_SETTINGS:%=-s%) -o $@ $(WASM_OBJECTS)

web: $(BUILD)/web/index.html

$(BUILD)/web/index.html: $(WASM)/induct.js $(WEB_SOURCES) $(WEB_MODULES) $(wildcard rules rules/*.induct)
	$(WEB_TOOLS)/esbuild src/web/bundle.ts --format=cjs --log-level=warning | \
		NODE_PATH=src/web/node_modules node - $(WASM) $(@D)

serve: web
	python3 -m http.server --bind 127.0.0.1 --directory $(BUILD)/web $(PORT)

web-test: web $(BUILD)/induct
	@BUILD="$(abspath $(BUILD))" sh tests/web/run

web-lint: $(WEB_MODULES)
	$(WEB_TOOLS)/tsc -p src/web
	cd src/web && $(WEB_TOOLS)/biome ci --error-on-warnings . ../../tests/web

-include $(wildcard $(WASM)/gen/*.d $(WASM)/src/*/*.d)
