# Where this machine keeps its tools and libraries.

APPLE := $(findstring apple,$(shell $(CC) -dumpmachine 2> /dev/null))
BREW := $(shell brew --prefix 2> /dev/null || /opt/homebrew/bin/brew --prefix 2> /dev/null)

# Homebrew keeps what macOS has an older version of off PATH, in a keg of its own.
from_keg = $(firstword $(if $(BREW),$(wildcard $(BREW)/opt/$(1)/bin/$(1))) $(1))
BISON ?= $(call from_keg,bison)
FLEX ?= $(call from_keg,flex)
OBJCOPY ?= objcopy
LEAST_BISON = 3.6

ifneq ($(BREW),)
export PATH := $(PATH):$(BREW)/bin:$(BREW)/opt/llvm/bin
# Apple's make 3.81 ignores that PATH unless a shell of our choice runs each recipe.
SHELL := bash
# Elsewhere than on macOS, the system's own libraries come first.
OWN_LIBRARIES := $(if $(APPLE),,$(shell $(CC) $(CPPFLAGS) -include gmp.h -include utf8proc.h -include xxhash.h \
	-include isl/ctx.h -include histedit.h -E - < /dev/null > /dev/null 2>&1 && echo yes))
BREW_FOLDERS = $(if $(OWN_LIBRARIES),,$(wildcard $(BREW)/opt/libedit) $(BREW))
endif
BREW_INCLUDES = $(BREW_FOLDERS:%=-isystem %/include)
BREW_LIBS = $(BREW_FOLDERS:%=-L%/lib)

# $(call join_objects,OUTPUT,OBJECTS,LIST) makes one object that shows only the names in the file LIST.
ifneq ($(APPLE),)
SYMBOL_PREFIX = _
join_objects = $(LD) -r -exported_symbols_list $(3) -o $(1) $(2)
else
# No ELF linker can hide a name in an object, so that is left to objcopy, which comes with the linker.
join_objects = $(LD) -r -o $(1) $(2) && { $(OBJCOPY) --keep-global-symbols=$(3) $(1) || \
	echo "warning: without objcopy, libinduct.a shows its inner names too" >&2; }
endif
