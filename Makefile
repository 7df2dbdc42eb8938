# `make` builds build/induct and build/libinduct.a. docs/install.md describes the other targets.
#
# A folder of tests/ (or src/web/) hooks in through a NAME.mk of its own, by adding to:
#   NEEDS         what `make setup` installs, each as PROBE:DEBIAN:HOMEBREW (see .ci/install)
#   SUITES        targets that `make test` runs, and `make sanitize` and `make coverage` too, with
#                 another $(BUILD); each prints a line `N passed, N failed`
#   PLAIN_SUITES  targets that only `make test` runs
#   CI_TARGETS    targets that only .ci/run runs, in order; list a `setup-NAME` of your own first,
#                 with the recipe `$(INSTALL_MISSING) PROBE:DEBIAN:HOMEBREW...`
#   UNTIDY        C files that clang-tidy cannot compile here
# $(BUILD)/DIR/NAME.o is made from DIR/NAME.c, and a test program is linked by the recipe `$(LINK)`
# from its objects and $(INTERNALS). Every tests/unit/*.c, tests/cases/*.t and docs/*.md is run as it is.

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g

include tools.mk

VERSION := $(shell sed -n 's/.*define INDUCT_VERSION "\(.*\)"/\1/p' src/induct.h)
PUBLIC_NAMES = $(sort $(shell grep -o 'induct_[a-z_]*' src/induct.h))
WARNINGS = -Wall -Wextra
INCLUDES = -std=c11 -D_DEFAULT_SOURCE -Isrc -I$(BUILD)/gen
LIBS = $(BREW_LIBS) -lisl -lgmp -lutf8proc
# INSTRUMENT holds flags that both compiling and linking need, such as a sanitizer's.
COMPILE = $(CC) $(INCLUDES) $(CPPFLAGS) $(BREW_INCLUDES) $(CFLAGS) $(INSTRUMENT) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(INSTRUMENT) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(LIBS)
INSTALL_MISSING = @CC="$(CC)" CPPFLAGS="$(CPPFLAGS) $(BREW_INCLUDES)" sh .ci/install

LIBRARY_SOURCES = $(filter-out src/cli/% src/web/%,$(wildcard src/*/*.c))
LIBRARY_OBJECTS = $(LIBRARY_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/gen/lexer.o $(BUILD)/gen/parser.o
CLI_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/cli/*.c))
INTERNALS = $(BUILD)/internals.a

NEEDS = cc:gcc: stdio.h:libc6-dev: $(FLEX):flex:flex $(BISON)@$(LEAST_BISON):bison:bison gmp.h:libgmp-dev:gmp \
	isl/ctx.h:libisl-dev:isl utf8proc.h:libutf8proc-dev:utf8proc xxhash.h:libxxhash-dev:xxhash \
	histedit.h:libedit-dev:libedit

.PHONY: all setup demo install uninstall dist clean
.DELETE_ON_ERROR:
all: $(BUILD)/induct $(BUILD)/libinduct.a

# Nothing may start before its tools are there, and apt runs only once at a time.
ifneq ($(filter setup%,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

-include tests/tests.mk $(wildcard tests/*/*.mk src/web/*.mk)

setup:
	$(INSTALL_MISSING) $(NEEDS)

$(BUILD)/induct: $(CLI_OBJECTS) $(INTERNALS)
	$(LINK) -ledit

$(INTERNALS): $(LIBRARY_OBJECTS)
	$(RM) $@
	$(AR) rcs $@ $^

# One object that shows only the names of induct.h, so that none clashes with a host's own.
$(BUILD)/libinduct.a: $(LIBRARY_OBJECTS)
	printf '$(SYMBOL_PREFIX)%s\n' $(PUBLIC_NAMES) > $(BUILD)/public-names
	$(call join_objects,$(BUILD)/libinduct.o,$^,$(BUILD)/public-names)
	$(RM) $@
	$(AR) rcs $@ $(BUILD)/libinduct.o

$(BUILD)/%.o: %.c | $(BUILD)/gen/parser.c
	@mkdir -p $(@D)
	$(COMPILE) $(WARNINGS)

$(BUILD)/gen/%.o: $(BUILD)/gen/%.c | $(BUILD)/gen/parser.c
	$(COMPILE)

$(BUILD)/gen/parser.c: grammar/parser.y
	@mkdir -p $(@D)
	@sh .ci/at-least $(BISON) $(LEAST_BISON)
	$(BISON) -Wall -d -o $@ $<

$(BUILD)/gen/lexer.c: grammar/lexer.l
	@mkdir -p $(@D)
	$(FLEX) -o $@ $<

show = @printf '\n$$ %s\n' '$(subst ','\'',$(BUILD)/induct $(1))' && $(BUILD)/induct $(1)

demo: $(BUILD)/induct
	$(call show,rules/nimm.induct 'layers 3; K(8); N(8); derive N(4)')
	$(call show,rules/terms.induct 'K("((1+2)+(3+4))"); N("3+7"); derive N("((5+(6-7))+8)")')
	$(call show,rules/hanoi.induct --raw 'sentences(3)')

ROOT = $(DESTDIR)$(PREFIX)
RULE_FILES = $(wildcard rules/*.induct)
# Each is SOURCE:PLACE, under the prefix.
DATA_FILES = $(BUILD)/libinduct.a:lib/libinduct.a $(BUILD)/induct.pc:lib/pkgconfig/induct.pc \
	src/induct.h:include/induct.h docs/induct.1:share/man/man1/induct.1 \
	src/cli/completion.bash:share/bash-completion/completions/induct \
	src/cli/syntax.vim:share/vim/vimfiles/syntax/induct.vim \
	src/cli/ftdetect.vim:share/vim/vimfiles/ftdetect/induct.vim \
	$(foreach file,$(RULE_FILES),$(file):share/induct/$(file))

install: all
	@sed -e 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(strip $(LIBS) $(INSTRUMENT))|' \
		src/cli/induct.pc.in > $(BUILD)/induct.pc.new && mv -f $(BUILD)/induct.pc.new $(BUILD)/induct.pc
	@set -e; umask 022; mkdir -p "$(ROOT)/bin"; install -m 755 $(BUILD)/induct "$(ROOT)/bin/induct"; \
	for pair in $(DATA_FILES); do \
		place="$(ROOT)/$${pair#*:}"; mkdir -p "$${place%/*}"; install -m 644 "$${pair%:*}" "$$place"; \
	done
	@echo "Installed Induct $(VERSION) in $(ROOT)"

uninstall:
	@for pair in :bin/induct $(DATA_FILES); do $(RM) "$(ROOT)/$${pair#*:}"; done
	@rmdir "$(ROOT)/share/induct/rules" "$(ROOT)/share/induct" 2>/dev/null || true
	@echo "Removed Induct from $(ROOT)"

DIST = induct-$(VERSION)
# All that building needs.
SOURCES = Makefile tools.mk LICENSE .ci grammar src rules

dist:
	$(RM) -r $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)
	tar -cf - --exclude=node_modules --exclude=__pycache__ \
		$(SOURCES) $(wildcard README.md tests docs .clang-* .flake8 .gitignore .gitattributes) \
		| tar -xf - -C $(BUILD)/$(DIST)
	tar -czf $(BUILD)/$(DIST).tar.gz -C $(BUILD) $(DIST)
	$(RM) -r $(BUILD)/$(DIST)

clean:
	$(RM) -r $(BUILD)

-include $(wildcard $(BUILD)/gen/*.d $(BUILD)/src/*/*.d $(BUILD)/tests/*/*.d)
