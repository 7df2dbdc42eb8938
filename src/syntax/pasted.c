#include "syntax/pasted.h"

#include <ctype.h>
#include <utf8proc.h>

enum { LONGEST_FOLD = 18, SHORTEST_BAR = 3 };

typedef struct {
    utf8proc_int32_t items[LONGEST_FOLD];
    size_t count;
} Folded;

static Folded fold(uint32_t c, utf8proc_option_t more) {
    Folded folded;
    int boundary = 0;
    folded.count = (size_t)utf8proc_decompose_char(
        (utf8proc_int32_t)c, folded.items, LONGEST_FOLD,
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | more, &boundary);
    return folded;
}

static bool is_soft_break(uint32_t c) {
    return c == '\v' || c == '\f' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

static bool is_blank(uint32_t c) {
    return c == '\t' || utf8proc_category((utf8proc_int32_t)c) == UTF8PROC_CATEGORY_ZS;
}

/* Unicode would fold these too, but they say something that the plain character does not. */
static bool is_deliberate(uint32_t c) {
    static const uint32_t RANGES[][2] = {
        {0x013F, 0x0140},   /* the dot of ŀ would be a product */
        {0x2062, 0x2064},   /* an invisible product, comma or sum */
        {0x2100, 0x210D},   /* ℂ, ℕ, ℓ and their kin, around the italic h */
        {0x210F, 0x214F},   /* the rest of them */
        {0xFF02, 0xFF02},   /* a wide quote must not open a string */
        {0x1D49C, 0x1D59F}, /* script, Fraktur and double-struck letters */
    };
    for (size_t i = 0; i < COUNT_OF(RANGES); i++)
        if (c >= RANGES[i][0] && c <= RANGES[i][1])
            return true;
    return false;
}

bool is_folded(uint32_t c) {
    if (c < 0xA0 || is_soft_break(c))
        return is_soft_break(c);
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)c);
    bool letter = property->category >= UTF8PROC_CATEGORY_LU && property->category <= UTF8PROC_CATEGORY_LT;
    bool primes = c == 0x2033 || c == 0x2034;
    int type = property->decomp_type;
    return !is_deliberate(c) &&
           (property->ignorable || type == UTF8PROC_DECOMP_TYPE_FONT || type == UTF8PROC_DECOMP_TYPE_WIDE ||
            (type == UTF8PROC_DECOMP_TYPE_COMPAT && (letter || primes)));
}

static bool is_stroke(uint32_t c) {
    return utf8proc_category((utf8proc_int32_t)c) == UTF8PROC_CATEGORY_PD || c == '_' || c == 0x2212 ||
           c == 0x2500 || c == 0x2501 || c == 0x23AF || c == 0x203E || c == 0xAF;
}

size_t bar_length(const char *text, const char *end) {
    const char *at = text;
    size_t strokes = 0;
    for (const char *next = at; at < end && is_stroke(next_code_point(&next, end)); at = next)
        strokes++;
    return strokes >= SHORTEST_BAR ? (size_t)(at - text) : 0;
}

/* Just enough of a line's structure to know where its strings are. A rule's name may hold a quote. */
typedef enum { AT_START, AFTER_BAR, IN_RULE_NAME, IN_CODE, IN_COMMENT } Stretch;

static Stretch stretch_after(Stretch stretch, uint32_t c, const Text *text) {
    if (c == '\n' || c == '\r' || is_soft_break(c))
        return AT_START;
    if (is_blank(c))
        return stretch == IN_RULE_NAME ? IN_CODE : stretch;
    if (stretch == AFTER_BAR || stretch == IN_RULE_NAME)
        return c == '/' && stretch == AFTER_BAR ? IN_CODE : IN_RULE_NAME;
    bool slashes = text->length >= 2 && memcmp(text->bytes + text->length - 2, "//", 2) == 0;
    return stretch == IN_COMMENT || slashes ? IN_COMMENT : IN_CODE;
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static size_t string_length(const char *text, const char *end) {
    const char *at = text + 1;
    while (at < end && *at != '"' && !is_line_end(*at))
        at += *at == '\\' && at + 1 < end && !is_line_end(at[1]) ? 2 : 1;
    return (size_t)(at - text) + (at < end && *at == '"');
}

static void add_folded(Text *text, uint32_t c, const char *rest, const char *end) {
    /* Editors put a page break on a line of its own, and count no line for it. */
    bool idle = c == '\f' && (text->length == 0 || is_line_end(text->bytes[text->length - 1]) ||
                              (rest < end && is_line_end(*rest)));
    if (is_soft_break(c)) {
        text_char(text, idle ? ' ' : '\n');
    } else if (is_blank(c)) {
        text_char(text, c == '\t' ? '\t' : ' ');
    } else if (is_folded(c)) {
        Folded folded = fold(c, 0);
        for (size_t i = 0; i < folded.count; i++)
            text_code_point(text, (uint32_t)folded.items[i]);
    } else {
        text_code_point(text, c);
    }
}

Text fold_pasted(Region *region, const char *bytes, size_t length) {
    Text text = text_new(region);
    text_reserve(&text, length);
    Stretch stretch = AT_START;
    for (const char *at = bytes, *end = bytes + length, *bar_end = bytes; at < end;) {
        if (*at == '"' && (stretch == AT_START || stretch == IN_CODE)) {
            size_t size = string_length(at, end);
            text_bytes(&text, at, size);
            at += size;
            stretch = IN_CODE;
            continue;
        }
        if (stretch == AT_START)
            bar_end = at + bar_length(at, end);
        size_t before = text.length;
        uint32_t c = next_code_point(&at, end);
        add_folded(&text, c, at, end);
        if (at <= bar_end)
            stretch = c == '_' && at != end && isgraph((unsigned char)*at) ? IN_CODE : AFTER_BAR;
        else if (text.length > before)
            stretch = stretch_after(stretch, c, &text);
    }
    return text;
}

bool starts_raised(const char *text) {
    uint32_t c = next_code_point(&text, text + strnlen(text, sizeof(uint32_t)));
    return utf8proc_get_property((utf8proc_int32_t)c)->decomp_type == UTF8PROC_DECOMP_TYPE_SUPER;
}

static uint32_t latin_twin(uint32_t c) {
    static const char FOREIGN[] = "аеорсухіјѕАВЕКМНОРСТХοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ′",
                      LATIN[] = "aeopcyxijsABEKMHOPCTXoABEZHIKMNOPTYX'";
    const char *at = FOREIGN, *end = FOREIGN + strlen(FOREIGN);
    for (size_t i = 0; c >= 0x80 && at < end; i++)
        if (next_code_point(&at, end) == c)
            return (uint32_t)LATIN[i];
    return c;
}

const char *appearance_of(Region *region, const char *name) {
    Text text = text_new(region);
    for (const char *at = name, *end = name + strlen(name); at < end;) {
        Folded folded = fold(next_code_point(&at, end), UTF8PROC_LUMP);
        for (size_t i = 0; i < folded.count; i++)
            text_code_point(&text, latin_twin((uint32_t)folded.items[i]));
    }
    return text_string(&text);
}
