" Vim syntax for Induct's rule files.
if exists('b:current_syntax')
  finish
endif
scriptencoding utf-8

syntax iskeyword @,48-57,_,39,192-255
syntax keyword inductKeyword where forall exists if then else
syntax keyword inductOperator not and or implies iff in subset union inter minus div mod xor
syntax keyword inductDomain Nat Int Rat String Any
syntax keyword inductConstant true false

syntax match inductKeyword /\v<(If|[Ww]enn|[Ff]alls|dann|wobei|und|oder|for|für|when|whenever)\ze +[[:keyword:](|]/
syntax match inductNumber /\<\d\+/
syntax match inductConstant /[#∅]/
syntax match inductOperator /::=\|[≥≤≠∈∉∪∩∖⊆¬∧∨⇒⇔∀∃⊕↦≡≢∤]/
syntax match inductBuiltin /\v<(min|max|mex|sum|nimsum|abs|size|sort|reverse|set|list|keys|dom)\ze\(/
syntax match inductBuiltin /\v<(numerator|denominator|chars|str|int|subterms|words|layer)\ze\(/
syntax match inductStatement /\v^\s*\zs(let|use|main|coinductive|assert|show|syntax|judgment|alphabet)>\(@!/
syntax match inductStatement /\v^\s*\zslemma\ze\s+[^ \t:"]+\s*:[:=]@!/ nextgroup=inductLemmaName skipwhite
syntax match inductLemmaName /\v[^ \t:]+/ contained
syntax match inductKeyword /\v<by\s+induction\s+on>/
syntax match inductStatement /\v^\s*\zs(exercise|sheet)\ze\s*"/
syntax match inductRuleName /\v^\s*\zs([^ \t"(){}[\],:]+|\[[^ \]]+\]|\([^ ,)]+\))\ze:[:=-]@!/
syntax match inductBar /\v^\s*\zs[-‐‑‒–—―−─━⎯‾¯_]{3,}/ nextgroup=inductBarName skipwhite
syntax match inductBar /\v^\s*\zs(\[[^ \]]+\]|\([^ ,)]+\))\s*[-‐‑‒–—―−─━⎯‾¯]{3,}\ze\s*($|\/\/|where |if )/
syntax match inductBarName /\v(where>|\/\/)@!\S+/ contained
syntax match inductEscape /\v\\(["\\nt]|u\{\x{1,6}\})/ contained
syntax region inductString start=/"/ skip=/\\./ end=/"/ oneline contains=inductEscape
syntax match inductComment +//.*+ contains=@Spell

highlight default link inductKeyword Keyword
highlight default link inductOperator Operator
highlight default link inductDomain Type
highlight default link inductConstant Constant
highlight default link inductNumber Number
highlight default link inductBuiltin Function
highlight default link inductStatement PreProc
highlight default link inductRuleName Label
highlight default link inductLemmaName Label
highlight default link inductBarName Label
highlight default link inductBar Delimiter
highlight default link inductEscape SpecialChar
highlight default link inductString String
highlight default link inductComment Comment

let b:current_syntax = 'induct'
