if exists('b:current_syntax')
  finish
endif

syntax match tmlNumber /[+-]\?\<\(0[xX]\x\+\|\d\+\(\.\d*\)\?\([eE][+-]\?\d\+\)\?\)/
syntax match tmlKey /\<\h\w*\ze *:/
syntax match tmlNode /\<\h\w*\ze *: *\(#.*\)\?$/
syntax keyword tmlBoolean true false
syntax region tmlString start=/"/ skip=/\\./ end=/"/
syntax match tmlComment /#.*/

highlight default link tmlNumber Number
highlight default link tmlKey Identifier
highlight default link tmlNode Type
highlight default link tmlBoolean Boolean
highlight default link tmlString String
highlight default link tmlComment Comment

let b:current_syntax = 'tml'
