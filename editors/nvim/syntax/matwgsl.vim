" Neovim has no colours of its own for WGSL. These serve our shaders where no tree-sitter parser does.
if exists('b:current_syntax')
  finish
endif

syntax keyword wgslKeyword fn let var const struct alias return if else for while loop switch case
syntax keyword wgslKeyword default break continue continuing discard
syntax keyword wgslBoolean true false
syntax match wgslType /\<\([fiu]32\|bool\|array\|vec[234][fiu]\?\|mat[234]x[234]f\?\)\>/
syntax match wgslNumber /\<\d[0-9a-fA-FxX.]*[iufh]\?/
syntax match wgslComment +//.*+ contains=wgslDirective
syntax region wgslComment start=+/\*+ end=+\*/+
syntax match wgslDirective /@\(shader\|uniform\|wgsl\|glsl\)\>.*/ contained

highlight default link wgslKeyword Keyword
highlight default link wgslBoolean Boolean
highlight default link wgslType Type
highlight default link wgslNumber Number
highlight default link wgslComment Comment
highlight default link wgslDirective PreProc

let b:current_syntax = 'matwgsl'
