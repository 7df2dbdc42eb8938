# `make` builds build/induct and build/libinduct.a.
BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra
INCLUDES = -std=c11 -D_DEFAULT_SOURCE -Isrc -I$(BUILD)/gen
LIBS = -lgmp -lutf8proc

LIBRARY_SOURCES = $(filter-out src/cli/% src/web/%,$(wildcard src/*/*.c))
LIBRARY_OBJECTS = $(LIBRARY_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/gen/lexer.o $(BUILD)/gen/parser.o
CLI_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/cli/*.c))

.PHONY: all clean
all: $(BUILD)/induct $(BUILD)/libinduct.a

$(BUILD)/induct: $(CLI_OBJECTS) $(BUILD)/libinduct.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) -ledit

$(BUILD)/libinduct.a: $(LIBRARY_OBJECTS)
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/%.o: %.c | $(BUILD)/gen/parser.c
	@mkdir -p $(@D)
	$(CC) $(INCLUDES) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/gen/%.o: $(BUILD)/gen/%.c | $(BUILD)/gen/parser.c
	$(CC) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/gen/parser.c: grammar/parser.y
	@mkdir -p $(@D)
	bison -Wall -o $@ --header=$(BUILD)/gen/parser.h $<

$(BUILD)/gen/lexer.c: grammar/lexer.l
	@mkdir -p $(@D)
	flex -o $@ $<

clean:
	$(RM) -r $(BUILD)

-include $(LIBRARY_OBJECTS:.o=.d) $(CLI_OBJECTS:.o=.d)
