#include "render/latex_text.h"

#include <ctype.h>
#include <utf8proc.h>

/* What the default encoding lacks, in some face or in all, is taken from T1, which LaTeX always has. */
#define T1(text) "{\\fontencoding{T1}\\selectfont" text "}"

// clang-format off
static const struct {
    uint32_t code_point;
    const char *command;
} SIGNS[] = {
    {U'ß', "\\ss{}"}, {U'æ', "\\ae{}"}, {U'Æ', "\\AE{}"}, {U'œ', "\\oe{}"}, {U'Œ', "\\OE{}"}, {U'ø', "\\o{}"},
    {U'Ø', "\\O{}"}, {U'ı', "\\i{}"}, {U'ẞ', T1("\\SS")}, {U'ł', T1("\\l")}, {U'Ł', T1("\\L")},
    {U'ð', T1("\\dh")}, {U'Ð', T1("\\DH")}, {U'đ', T1("\\dj")}, {U'Đ', T1("\\DJ")}, {U'þ', T1("\\th")},
    {U'Þ', T1("\\TH")}, {U'ŋ', T1("\\ng")}, {U'Ŋ', T1("\\NG")}, {U'ĳ', T1("\\ij")}, {U'Ĳ', T1("\\IJ")},

    {U'–', "\\textrm{--}"}, {U'—', "\\textrm{---}"}, {U'‘', "\\textrm{`}"}, {U'’', "\\textrm{'}"},
    {U'“', "\\textrm{``}"}, {U'”', "\\textrm{''}"}, {U'„', "\\textrm" T1("\\quotedblbase")},
    {U'‚', "\\textrm" T1("\\quotesinglbase")}, {U'«', T1("\\guillemotleft")}, {U'»', T1("\\guillemotright")},
    {U'‹', T1("\\guilsinglleft")}, {U'›', T1("\\guilsinglright")}, {U'¡', T1("\\textexclamdown")},
    {U'¿', T1("\\textquestiondown")}, {0xA0, "\\nobreakspace{}"}, {0x202F, "\\,"}, {0x2009, "\\,"},
    {0x2010, "-{}"}, {0x2011, "\\mbox{-}"},

    {U'§', "\\textsection{}"}, {U'¶', "\\textparagraph{}"}, {U'€', "\\texteuro{}"}, {U'£', "\\textsterling{}"},
    {U'¥', "\\textyen{}"}, {U'¢', "\\textcent{}"}, {U'¤', "\\textcurrency{}"},
    {U'©', "\\textrm{\\textcopyright}"}, {U'®', "\\textrm{\\textregistered}"},
    {U'™', "\\texttrademark{}"}, {U'№', "\\textnumero{}"},
    {U'‰', "\\textrm{\\textperthousand}"}, {U'ª', "\\textordfeminine{}"}, {U'º', "\\textordmasculine{}"},
    {U'¼', "\\textonequarter{}"}, {U'½', "\\textonehalf{}"}, {U'¾', "\\textthreequarters{}"},
    {U'¦', "\\textbrokenbar{}"}, {U'´', "\\textasciiacute{}"}, {U'¨', "\\textasciidieresis{}"},
    {U'¯', "\\textasciimacron{}"}, {U'¸', "\\c{\\ }"}, {U'␣', T1("\\textvisiblespace")},
};

/* By combining mark, from U+0300. */
static const struct {
    const char *command;
    bool needs_t1, below;
} ACCENTS[] = {
    [0x00] = {"`", false, false}, [0x01] = {"'", false, false}, [0x02] = {"^", false, false},
    [0x03] = {"~", false, false}, [0x04] = {"=", false, false}, [0x06] = {"u", false, false},
    [0x07] = {".", true, false}, [0x08] = {"\"", false, false}, [0x0A] = {"r", false, false},
    [0x0B] = {"H", true, false}, [0x0C] = {"v", false, false}, [0x23] = {"d", false, true},
    [0x26] = {"textcommabelow", false, true}, [0x27] = {"c", false, true}, [0x28] = {"k", true, true},
};
// clang-format on

static bool write_accented(Text *out, uint32_t c) {
    utf8proc_int32_t parts[2];
    int boundary = 0;
    if (utf8proc_decompose_char((utf8proc_int32_t)c, parts, 2, UTF8PROC_DECOMPOSE, &boundary) != 2)
        return false;
    size_t mark = (size_t)parts[1] - 0x300;
    if (parts[0] >= 0x80 || !isalpha(parts[0]) || mark >= COUNT_OF(ACCENTS) || !ACCENTS[mark].command)
        return false;
    bool dotless = (parts[0] == 'i' || parts[0] == 'j') && !ACCENTS[mark].below;
    text_format(out, ACCENTS[mark].needs_t1 ? T1("\\%s{%s%c}") : "\\%s{%s%c}", ACCENTS[mark].command,
                dotless ? "\\" : "", parts[0]);
    return true;
}

bool latex_write_text(Text *out, uint32_t c) {
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        if (SIGNS[i].code_point == c) {
            text_add(out, SIGNS[i].command);
            return true;
        }
    return write_accented(out, c);
}
