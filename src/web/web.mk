# The playground: `make setup-web web` writes $(BUILD)/web/, and `make serve` shows it.
.PHONY: setup-web web serve web-test web-lint

CI_TARGETS += setup-web web-lint web-test
PORT ?= 8000

WASM = $(BUILD)/wasm
VENDOR = $(WASM)/vendor
XXHASH ?= $(filter %/xxhash.h,$(shell $(CC) $(CPPFLAGS) $(BREW_INCLUDES) -include xxhash.h -M -E - < /dev/null))
EMSCRIPTEN_ROOT = $(shell em-config EMSCRIPTEN_ROOT)
EMSCRIPTEN_LICENCE ?= $(shell for file in "$(EMSCRIPTEN_ROOT)/LICENSE" "$(EMSCRIPTEN_ROOT)/../LICENSE" \
	/usr/share/doc/emscripten/copyright; do test -f "$$file" && echo "$$file" && break; done)
WEB_MODULES = src/web/node_modules/.package-lock.json
WEB_TOOLS = src/web/node_modules/.bin
WEB_SOURCES = $(filter-out src/web/node_modules%,$(wildcard src/web/*.* src/web/*/*.*))

# isl for WebAssembly, with its own imath in place of GMP.
ISL = $(VENDOR)/isl
# What a test for emptiness reaches. If the linker misses an isl_ name, add the file that defines it.
ISL_PARTS = basis_reduction_tab imath_wrap/gmp_compat imath_wrap/imath imath_wrap/imrat $(addprefix isl_, \
	aff affine_hull arg blk constraint convex_hull ctx dim_map equalities factorization hash id imath \
	int_sioimath local local_space map map_simplify mat morph options reordering sample seq sort space tab val \
	val_sioimath vec version)
ISL_OBJECTS = $(ISL_PARTS:%=$(WASM)/isl/%.o)
# What `configure --with-int=imath-32` would find.
ISL_SETTINGS = USE_IMATH_FOR_MP USE_SMALL_INT_OPT HAVE___ATTRIBUTE__ HAVE_DECL_FFS HAVE_DECL_STRCASECMP \
	HAVE_DECL_STRNCASECMP

WASM_OBJECTS = $(LIBRARY_OBJECTS:$(BUILD)/%=$(WASM)/%) $(VENDOR)/mini-gmp.o $(VENDOR)/utf8proc.o $(ISL_OBJECTS)

# Debian's emscripten looks for Debian's Node modules, which another build of Node does not.
EMCC = NODE_PATH=/usr/share/nodejs emcc -O2
WASM_COMPILE = $(EMCC) $(INCLUDES) -I$(VENDOR) -I$(ISL)/include -MMD -MP -c -o $@ $<
WASM_EXPORTS = malloc free $(PUBLIC_NAMES)
comma = ,
# The stack is twice a terminal's. Past the largest memory malloc fails, and the command says so.
# Each setting must suit both Debian's emscripten, 3.1.6, and a current one.
WASM_SETTINGS = MODULARIZE INCOMING_MODULE_JS_API=wasmBinary ENVIRONMENT=web FILESYSTEM=0 DYNAMIC_EXECUTION=0 \
	TOTAL_STACK=16MB INITIAL_MEMORY=32MB ALLOW_MEMORY_GROWTH MAXIMUM_MEMORY=2GB ALLOW_TABLE_GROWTH \
	EXPORTED_RUNTIME_METHODS=addFunction,UTF8ToString,HEAPU8 \
	EXPORTED_FUNCTIONS=$(subst $() ,$(comma),$(WASM_EXPORTS:%=_%))

setup-web: setup
	$(INSTALL_MISSING) emcc:emscripten:emscripten node:nodejs:node npm:npm:node chromium:chromium:chromium \
		firefox-esr:firefox-esr:firefox xz:xz-utils:xz :ca-certificates:
	+@$(MAKE) --no-print-directory -s $(WEB_MODULES) $(VENDOR)/gmp.h $(ISL)/isl_config.h

$(WEB_MODULES): src/web/package-lock.json
	cd src/web && npm ci --ignore-scripts --no-audit --no-fund

$(VENDOR)/mini-gmp.c:
	sh src/web/fetch-sources $(VENDOR)

$(VENDOR)/mini-gmp.h $(VENDOR)/utf8proc.c: | $(VENDOR)/mini-gmp.c

$(VENDOR)/gmp.h: $(VENDOR)/mini-gmp.h
	cp "$(XXHASH)" $(VENDOR)/
	cp "$(EMSCRIPTEN_LICENCE)" $(VENDOR)/emscripten.txt
	cp "$(EMSCRIPTEN_ROOT)/system/lib/libc/musl/COPYRIGHT" $(VENDOR)/musl.txt
	cp $< $@

$(VENDOR)/%.o: $(VENDOR)/%.c $(VENDOR)/gmp.h
	$(EMCC) -DNDEBUG -c -o $@ $<

$(ISL)/LICENSE: | $(VENDOR)/mini-gmp.c
	test -f $@ || sh src/web/fetch-sources $(VENDOR)

$(ISL)/isl_config.h: | $(ISL)/LICENSE
	echo '#include <stdint.h>' > $(ISL)/include/isl/stdint.h
	echo '#define GIT_HEAD_ID "isl"' > $(ISL)/gitversion.h
	{ printf '#define %s 1\n' $(ISL_SETTINGS); echo '#include <isl_config_post.h>'; } > $@

$(WASM)/isl/%.o: $(ISL)/isl_config.h
	@mkdir -p $(@D)
	$(EMCC) -Os -w -DNDEBUG -I$(ISL) -I$(ISL)/include -I$(ISL)/imath_wrap -c -o $@ $(ISL)/$*.c

$(WASM)/src/%.o: src/%.c | $(BUILD)/gen/parser.c $(VENDOR)/gmp.h $(ISL)/isl_config.h
	@mkdir -p $(@D)
	$(WASM_COMPILE) $(WARNINGS)

$(WASM)/gen/%.o: $(BUILD)/gen/%.c | $(BUILD)/gen/parser.c $(VENDOR)/gmp.h
	@mkdir -p $(@D)
	$(WASM_COMPILE)

$(WASM)/induct.js: $(WASM_OBJECTS) src/web/web.mk
	$(EMCC) --no-entry $(WASM_SETTINGS:%=-s%) -o $@ $(WASM_OBJECTS)

web: $(BUILD)/web/source/induct.tar.gz

$(BUILD)/web/index.html: $(WASM)/induct.js $(WEB_SOURCES) $(WEB_MODULES) $(wildcard rules rules/*.induct)
	$(WEB_TOOLS)/esbuild src/web/bundle.ts --format=cjs --log-level=warning | \
		NODE_PATH=src/web/node_modules node - $(WASM) $(@D)

# The LGPL asks for mini-gmp's source, and for the means to link the page with another version of it.
RELINKED_WITH = COPYING.LESSERv3 COPYINGv3 utf8proc.c utf8proc.h utf8proc_data.c LICENSE.md isl
$(BUILD)/web/source/induct.tar.gz: $(BUILD)/web/index.html
	mkdir -p $(@D)
	cp src/web/relinking.txt $(@D)/README.txt
	cp $(VENDOR)/mini-gmp.c $(VENDOR)/mini-gmp.h $(@D)/
	tar -czf $@ --numeric-owner --exclude=node_modules $(SOURCES) docs/playground.md \
		-C $(WASM) $(RELINKED_WITH:%=vendor/%)

serve: web
	python3 -m http.server --bind 127.0.0.1 --directory $(BUILD)/web $(PORT)

web-test: web $(BUILD)/induct
	@BUILD="$(abspath $(BUILD))" sh tests/web/run

web-lint: $(WEB_MODULES)
	$(WEB_TOOLS)/tsc -p src/web
	cd src/web && node_modules/.bin/biome ci --error-on-warnings . ../../tests/web

-include $(wildcard $(WASM)/gen/*.d $(WASM)/src/*/*.d)
