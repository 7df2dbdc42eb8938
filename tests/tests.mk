# The tests, and the checks of the source.
.PHONY: test suites test-unit test-cases test-docs setup-exports test-exports \
	setup-checks sanitize coverage lint lint-format lint-tidy lint-warnings lint-scripts format ci-targets

# Apple's python3 is too old for the tests.
NEEDS += python3$(if $(APPLE),@3.10):python3:python
NEEDS += cmocka.h:libcmocka-dev:cmocka pkg-config:pkg-config:pkgconf git:git:git
SUITES = test-unit test-cases test-docs
PLAIN_SUITES =
CI_TARGETS =

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SUBMAKE = $(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))
TRANSCRIPTS = python3 tests/transcripts.py --induct $(BUILD)/induct $(TRANSCRIPT_OPTIONS)
CASES = $(wildcard tests/cases/*.t)
PAGES = $(wildcard README.md docs/*.md)
UNITS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))

test:
	+@$(SUBMAKE) all $(UNITS)
	+@RUN="$(SUBMAKE)" sh tests/total $(SUITES) $(PLAIN_SUITES)

suites:
	+@$(SUBMAKE) -s all $(UNITS)
	+@RUN="$(SUBMAKE) -s" sh tests/total $(SUITES)

$(UNITS): %: %.o $(INTERNALS)
	$(LINK) -lcmocka

# The files that call the allocator are compiled again, to call the test's own.
ALLOCATOR = malloc calloc realloc free
ALLOCATING := $(shell grep -lw $(ALLOCATOR:%=-e %) $(LIBRARY_SOURCES)) gen/parser.c
COUNTED = $(foreach name,$(ALLOCATOR),-D$(name)=counted_$(name))
$(BUILD)/tests/unit/exhaustion: $(ALLOCATING:%.c=$(BUILD)/%.counted.o)

$(BUILD)/%.counted.o: %.c | $(BUILD)/gen/parser.c
	@mkdir -p $(@D)
	$(COMPILE) $(COUNTED)

$(BUILD)/gen/parser.counted.o: $(BUILD)/gen/parser.c
	$(COMPILE) $(COUNTED) -include stdlib.h

test-unit: $(UNITS)
	@sh tests/unit/run $(UNITS)

test-cases: $(BUILD)/induct
	@$(TRANSCRIPTS) $(CASES)

# The manual's C program is built against an installed library. That lies outside this folder, since
# `$(pkg-config ...)` cannot pass on a space in a path.
test-docs: all
	+@stage=$$(mktemp -d /tmp/induct.XXXXXX) && trap 'rm -r "$$stage"' EXIT && \
		$(SUBMAKE) -s install PREFIX="$$stage" DESTDIR= > /dev/null && \
		PKG_CONFIG_PATH="$$stage/lib/pkgconfig:$$PKG_CONFIG_PATH" $(TRANSCRIPTS) $(PAGES)

TYPST_HOME = $(abspath build/typst)
setup-exports:
	$(INSTALL_MISSING) pdflatex:texlive-latex-base:texlive :texlive-latex-recommended: :texlive-latex-extra: \
		:texlive-fonts-recommended: :texlive-science: dot:graphviz:graphviz pdftotext:poppler-utils:poppler
	@command -v typst > /dev/null || test -x "$(TYPST_HOME)/bin/typst" \
		|| micromamba create -q -y -p "$(TYPST_HOME)" -c conda-forge typst \
		|| { echo "Put typst on PATH (Homebrew and conda-forge have it), or install micromamba." >&2; exit 1; }

.PHONY: test-typeset-cases test-typeset-documents
test-exports: export PATH := $(PATH):$(TYPST_HOME)/bin
test-exports: $(BUILD)/induct
	+@RUN="$(SUBMAKE)" sh tests/total test-typeset-cases test-typeset-documents

test-typeset-cases:
	@$(TRANSCRIPTS) --typeset $(CASES) $(PAGES)

test-typeset-documents:
	@tests/exports/run

setup-checks:
	$(INSTALL_MISSING) clang:clang:llvm clang-format:clang-format:llvm clang-tidy:clang-tidy:llvm \
		:libclang-rt-dev: gcovr:gcovr:gcovr mypy:mypy:mypy flake8:flake8:flake8 \
		shellcheck:shellcheck:shellcheck

# A build one folder down finds the library of rule files through this.
$(BUILD)/rules:
	@mkdir -p $(@D)
	ln -sfn "$(abspath rules)" $@

# Every allocation is a block of its own, so that the sanitizer sees its ends.
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all
SANITIZED = CFLAGS="-O1 -g -fno-omit-frame-pointer" CPPFLAGS="$(CPPFLAGS) -DREGION_SEPARATE_PIECES"

sanitize: $(BUILD)/rules
	+@$(SUBMAKE) suites BUILD=$(BUILD)/sanitize $(SANITIZED) INSTRUMENT="$(SANITIZERS)" \
		TRANSCRIPT_OPTIONS=--instrumented

coverage: $(BUILD)/rules
	@mkdir -p $(BUILD)/coverage && find $(BUILD)/coverage -name '*.gcda' -delete
	+@$(SUBMAKE) suites BUILD=$(BUILD)/coverage CFLAGS="-O1 -g -fno-inline" INSTRUMENT=--coverage \
		TRANSCRIPT_OPTIONS=--instrumented
	gcovr --root . --filter src/ --fail-under-line 90 --print-summary --output $(BUILD)/coverage/lines.txt \
		$(BUILD)/coverage/src

C_FILES = $(wildcard src/*.h src/*/*.[ch] tests/*/*.[ch])
TIDY_STAMPS = $(patsubst %,$(BUILD)/tidy/%.ok,$(filter-out $(UNTIDY),$(filter %.c,$(C_FILES))))
scripts_in = $(shell grep -rlIE --exclude-dir=node_modules '^.!.*[/ ]$(1)$$' .ci src tests)
PYTHON_FILES = $(sort $(call scripts_in,python3) $(wildcard src/*/*.py tests/*.py tests/*/*.py))

lint:
	+@RUN="$(SUBMAKE) -s -k" sh tests/total lint-format lint-warnings lint-scripts lint-tidy

format:
	clang-format -i $(C_FILES)

lint-format:
	clang-format --dry-run --Werror $(C_FILES)

lint-warnings:
	+$(SUBMAKE) BUILD=$(BUILD)/strict WARNINGS="$(WARNINGS) -Werror" all $(UNITS:$(BUILD)/%=$(BUILD)/strict/%)

lint-tidy: $(TIDY_STAMPS)

$(BUILD)/tidy/%.ok: % .clang-tidy $(filter %.h,$(C_FILES)) $(BUILD)/gen/parser.c
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(INCLUDES) $(BREW_INCLUDES) $(WARNINGS) > $@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

lint-scripts:
	flake8 $(PYTHON_FILES)
	for file in $(PYTHON_FILES); do mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy $$file || exit 1; done
	shellcheck $(call scripts_in,(ba)?sh) $(wildcard src/cli/*.bash)

ci-targets:
	@echo $(CI_TARGETS)
