#include "base/latex_symbols.h"

#include "base/region.h"

#include <stdlib.h>

typedef struct {
    uint32_t code_point;
    const char *command;
} Symbol;

/* Sorted by code point. */
// clang-format off
static const Symbol SYMBOLS[] = {
    {U'¬', "\\neg"}, {U'°', "{{}^\\circ}"}, {U'±', "\\pm"}, {U'²', "{{}^2}"}, {U'³', "{{}^3}"},
    {U'µ', "\\mu"}, {U'·', "\\cdot"}, {U'¹', "{{}^1}"}, {U'×', "\\times"}, {U'÷', "\\div"},
    {U'Α', "\\mathrm{A}"}, {U'Β', "\\mathrm{B}"}, {U'Γ', "\\Gamma"}, {U'Δ', "\\Delta"},
    {U'Ε', "\\mathrm{E}"}, {U'Ζ', "\\mathrm{Z}"}, {U'Η', "\\mathrm{H}"}, {U'Θ', "\\Theta"},
    {U'Ι', "\\mathrm{I}"}, {U'Κ', "\\mathrm{K}"}, {U'Λ', "\\Lambda"}, {U'Μ', "\\mathrm{M}"},
    {U'Ν', "\\mathrm{N}"}, {U'Ξ', "\\Xi"}, {U'Ο', "\\mathrm{O}"}, {U'Π', "\\Pi"}, {U'Ρ', "\\mathrm{P}"},
    {U'Σ', "\\Sigma"}, {U'Τ', "\\mathrm{T}"}, {U'Υ', "\\Upsilon"}, {U'Φ', "\\Phi"}, {U'Χ', "\\mathrm{X}"},
    {U'Ψ', "\\Psi"}, {U'Ω', "\\Omega"}, {U'α', "\\alpha"}, {U'β', "\\beta"}, {U'γ', "\\gamma"},
    {U'δ', "\\delta"}, {U'ε', "\\varepsilon"}, {U'ζ', "\\zeta"}, {U'η', "\\eta"}, {U'θ', "\\theta"},
    {U'ι', "\\iota"}, {U'κ', "\\kappa"}, {U'λ', "\\lambda"}, {U'μ', "\\mu"}, {U'ν', "\\nu"}, {U'ξ', "\\xi"},
    {U'ο', "o"}, {U'π', "\\pi"}, {U'ρ', "\\rho"}, {U'ς', "\\varsigma"}, {U'σ', "\\sigma"}, {U'τ', "\\tau"},
    {U'υ', "\\upsilon"}, {U'φ', "\\varphi"}, {U'χ', "\\chi"}, {U'ψ', "\\psi"}, {U'ω', "\\omega"},
    {U'ϑ', "\\vartheta"}, {U'ϕ', "\\phi"}, {U'ϖ', "\\varpi"}, {U'ϱ', "\\varrho"}, {U'ϵ', "\\epsilon"},
    {U'‖', "\\Vert"}, {U'†', "\\dagger"}, {U'‡', "\\ddagger"}, {U'•', "\\bullet"}, {U'…', "\\ldots"},
    {U'′', "{{}^\\prime}"}, {U'⁰', "{{}^0}"}, {U'⁴', "{{}^4}"}, {U'⁵', "{{}^5}"}, {U'⁶', "{{}^6}"},
    {U'⁷', "{{}^7}"}, {U'⁸', "{{}^8}"}, {U'⁹', "{{}^9}"}, {U'⁺', "{{}^+}"}, {U'⁻', "{{}^-}"},
    {U'ⁿ', "{{}^n}"}, {U'₀', "{{}_0}"}, {U'₁', "{{}_1}"}, {U'₂', "{{}_2}"}, {U'₃', "{{}_3}"},
    {U'₄', "{{}_4}"}, {U'₅', "{{}_5}"}, {U'₆', "{{}_6}"}, {U'₇', "{{}_7}"}, {U'₈', "{{}_8}"},
    {U'₉', "{{}_9}"}, {U'ℂ', "\\mathbb{C}"}, {U'ℓ', "\\ell"}, {U'ℕ', "\\mathbb{N}"}, {U'℘', "\\wp"},
    {U'ℙ', "\\mathbb{P}"}, {U'ℚ', "\\mathbb{Q}"}, {U'ℝ', "\\mathbb{R}"}, {U'ℤ', "\\mathbb{Z}"},
    {U'ℵ', "\\aleph"}, {U'←', "\\leftarrow"}, {U'↑', "\\uparrow"}, {U'→', "\\rightarrow"},
    {U'↓', "\\downarrow"}, {U'↔', "\\leftrightarrow"}, {U'↕', "\\updownarrow"}, {U'↗', "\\nearrow"},
    {U'↘', "\\searrow"}, {U'↛', "\\nrightarrow"}, {U'↝', "\\rightsquigarrow"},
    {U'↠', "\\twoheadrightarrow"}, {U'↣', "\\rightarrowtail"}, {U'↦', "\\mapsto"},
    {U'↩', "\\hookleftarrow"}, {U'↪', "\\hookrightarrow"}, {U'↾', "\\upharpoonright"},
    {U'⇀', "\\rightharpoonup"}, {U'⇄', "\\rightleftarrows"}, {U'⇉', "\\rightrightarrows"},
    {U'⇏', "\\nRightarrow"}, {U'⇐', "\\Leftarrow"}, {U'⇑', "\\Uparrow"}, {U'⇒', "\\Rightarrow"},
    {U'⇓', "\\Downarrow"}, {U'⇔', "\\Leftrightarrow"}, {U'⇛', "\\Rrightarrow"}, {U'⇝', "\\rightsquigarrow"},
    {U'⇢', "\\dashrightarrow"}, {U'∀', "\\forall"}, {U'∂', "\\partial"}, {U'∃', "\\exists"},
    {U'∄', "\\nexists"}, {U'∅', "\\emptyset"}, {U'∇', "\\nabla"}, {U'∈', "\\in"}, {U'∉', "\\notin"},
    {U'∋', "\\ni"}, {U'∎', "\\blacksquare"}, {U'∏', "\\prod"}, {U'∑', "\\sum"}, {U'−', "-"}, {U'∓', "\\mp"},
    {U'∖', "\\setminus"}, {U'∗', "\\ast"}, {U'∘', "\\circ"}, {U'∙', "\\bullet"}, {U'√', "\\surd"},
    {U'∝', "\\propto"}, {U'∞', "\\infty"}, {U'∣', "\\mid"}, {U'∤', "\\nmid"}, {U'∥', "\\parallel"},
    {U'∧', "\\land"}, {U'∨', "\\lor"}, {U'∩', "\\cap"}, {U'∪', "\\cup"}, {U'∴', "\\therefore"},
    {U'∷', "::"}, {U'∼', "\\sim"}, {U'≁', "\\nsim"}, {U'≃', "\\simeq"}, {U'≅', "\\cong"},
    {U'≈', "\\approx"}, {U'≐', "\\doteq"}, {U'≔', ":="}, {U'≜', "\\triangleq"}, {U'≠', "\\neq"},
    {U'≡', "\\equiv"}, {U'≢', "\\not\\equiv"}, {U'≤', "\\leq"}, {U'≥', "\\geq"}, {U'≪', "\\ll"},
    {U'≫', "\\gg"}, {U'≮', "\\nless"}, {U'≯', "\\ngtr"}, {U'≰', "\\nleq"}, {U'≱', "\\ngeq"},
    {U'≲', "\\lesssim"}, {U'≺', "\\prec"}, {U'≻', "\\succ"}, {U'≼', "\\preccurlyeq"},
    {U'≽', "\\succcurlyeq"}, {U'⊂', "\\subset"}, {U'⊃', "\\supset"}, {U'⊆', "\\subseteq"},
    {U'⊇', "\\supseteq"}, {U'⊈', "\\nsubseteq"}, {U'⊊', "\\subsetneq"}, {U'⊎', "\\uplus"},
    {U'⊏', "\\sqsubset"}, {U'⊐', "\\sqsupset"}, {U'⊑', "\\sqsubseteq"}, {U'⊒', "\\sqsupseteq"},
    {U'⊓', "\\sqcap"}, {U'⊔', "\\sqcup"}, {U'⊕', "\\oplus"}, {U'⊖', "\\ominus"}, {U'⊗', "\\otimes"},
    {U'⊘', "\\oslash"}, {U'⊙', "\\odot"}, {U'⊞', "\\boxplus"}, {U'⊠', "\\boxtimes"}, {U'⊢', "\\vdash"},
    {U'⊣', "\\dashv"}, {U'⊤', "\\top"}, {U'⊥', "\\bot"}, {U'⊧', "\\models"}, {U'⊨', "\\vDash"},
    {U'⊩', "\\Vdash"}, {U'⊬', "\\nvdash"}, {U'⊭', "\\nvDash"}, {U'⊲', "\\vartriangleleft"},
    {U'⊳', "\\vartriangleright"}, {U'⊸', "\\multimap"}, {U'⊻', "\\veebar"}, {U'⋀', "\\bigwedge"},
    {U'⋁', "\\bigvee"}, {U'⋂', "\\bigcap"}, {U'⋃', "\\bigcup"}, {U'⋄', "\\diamond"}, {U'⋅', "\\cdot"},
    {U'⋆', "\\star"}, {U'⋈', "\\bowtie"}, {U'⋮', "\\vdots"}, {U'⋯', "\\cdots"}, {U'⌈', "\\lceil"},
    {U'⌉', "\\rceil"}, {U'⌊', "\\lfloor"}, {U'⌋', "\\rfloor"}, {U'⌜', "\\ulcorner"}, {U'⌝', "\\urcorner"},
    {U'■', "\\blacksquare"}, {U'□', "\\square"}, {U'△', "\\triangle"}, {U'▷', "\\triangleright"},
    {U'◁', "\\triangleleft"}, {U'◇', "\\Diamond"}, {U'◊', "\\lozenge"}, {U'○', "\\bigcirc"},
    {U'●', "\\bullet"}, {U'★', "\\bigstar"}, {U'♠', "\\spadesuit"}, {U'♡', "\\heartsuit"},
    {U'♢', "\\diamondsuit"}, {U'♣', "\\clubsuit"}, {U'♭', "\\flat"}, {U'♮', "\\natural"}, {U'♯', "\\sharp"},
    {U'✓', "\\checkmark"}, {U'✗', "\\times"}, {U'⟦', "[\\!["}, {U'⟧', "]\\!]"}, {U'⟨', "\\langle"},
    {U'⟩', "\\rangle"}, {U'⟪', "\\langle\\!\\langle"}, {U'⟫', "\\rangle\\!\\rangle"},
    {U'⟵', "\\longleftarrow"}, {U'⟶', "\\longrightarrow"}, {U'⟷', "\\longleftrightarrow"},
    {U'⟸', "\\Longleftarrow"}, {U'⟹', "\\Longrightarrow"}, {U'⟺', "\\Longleftrightarrow"},
    {U'⟼', "\\longmapsto"}, {U'⤳', "\\rightsquigarrow"}, {U'⩽', "\\leqslant"}, {U'⩾', "\\geqslant"},
    {U'⪯', "\\preceq"}, {U'⪰', "\\succeq"}, {U'〈', "\\langle"}, {U'〉', "\\rangle"}, {U'𝒫', "\\mathcal{P}"},
    {U'𝔹', "\\mathbb{B}"},
};

/* Other names, and those whose usual character is not the first above that has them. */
static const Symbol SYNONYMS[] = {
    {U'→', "\\to"}, {U'←', "\\gets"}, {U'≤', "\\le"}, {U'≥', "\\ge"}, {U'≠', "\\ne"}, {U'¬', "\\lnot"},
    {U'∧', "\\wedge"}, {U'∨', "\\vee"}, {U'↝', "\\leadsto"}, {U'□', "\\Box"}, {U'∅', "\\varnothing"},
    {U'⟦', "\\llbracket"}, {U'⟧', "\\rrbracket"}, {U'⊨', "\\models"}, {U'μ', "\\mu"}, {U'ε', "\\epsilon"},
    {U'φ', "\\phi"}, {U'⟹', "\\implies"}, {U'⟺', "\\iff"}, {U'⊳', "\\rhd"}, {U'⊲', "\\lhd"},
};
// clang-format on

static int compare_symbols(const void *a, const void *b) {
    return (int)((const Symbol *)a)->code_point - (int)((const Symbol *)b)->code_point;
}

const char *latex_symbol(uint32_t code_point) {
    const Symbol *found =
        bsearch(&(Symbol){code_point, NULL}, SYMBOLS, COUNT_OF(SYMBOLS), sizeof *SYMBOLS, compare_symbols);
    return found ? found->command : NULL;
}

static uint32_t find_command(const Symbol *symbols, size_t count, const char *command, size_t length) {
    for (size_t i = 0; i < count; i++)
        if (strncmp(symbols[i].command, command, length) == 0 && !symbols[i].command[length])
            return symbols[i].code_point;
    return 0;
}

uint32_t latex_code_point(const char *command, size_t length) {
    uint32_t found = find_command(SYNONYMS, COUNT_OF(SYNONYMS), command, length);
    return found ? found : find_command(SYMBOLS, COUNT_OF(SYMBOLS), command, length);
}
