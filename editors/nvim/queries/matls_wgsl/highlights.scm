; Where two patterns capture one node, the later wins.
(identifier) @variable
(number) @number
((number) @number.float (#match? @number.float "^[0-9]*[.]"))
(boolean) @boolean
[(line_comment) (block_comment)] @comment

((identifier) @constant (#match? @constant "^[A-Z][A-Z0-9_]+$"))
((identifier) @variable.builtin (#any-of? @variable.builtin "mu" "carry" "surfaceNormal"))
(parameter name: (identifier) @variable.parameter)
(member name: (identifier) @variable.member)
(member_access member: (identifier) @variable.member)

(function_declaration name: (identifier) @function)
(call function: (identifier) @function.call)

(type (identifier) @type)
(struct_declaration name: (identifier) @type.definition)
(alias_declaration name: (identifier) @type.definition)
((type (identifier) @type.builtin)
  (#match? @type.builtin "^(bool|[fiu]32|f16|vec[234][fiuh]?|mat[234]x[234][fh]?|array|ptr)$"))
((call function: (identifier) @type.builtin)
  (#match? @type.builtin "^(bool|[fiu]32|f16|vec[234][fiuh]|mat[234]x[234][fh])$"))
(variable_declaration (template (type (identifier) @keyword.modifier)))
(attribute "@" @attribute name: (identifier) @attribute)

"fn" @keyword.function
"return" @keyword.return
["let" "var" "const" "override" "const_assert" (discard_statement)] @keyword
["struct" "alias"] @keyword.type
["enable" "requires" "diagnostic"] @keyword.directive
["if" "else" "switch" "case" "default"] @keyword.conditional
["for" "while" "loop" "continuing" "break" (continue_statement)] @keyword.repeat

(_ operator: _ @operator)
["=" "++" "--" "->"] @operator
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
(template ["<" ">"] @punctuation.bracket)
["," ";" ":" "."] @punctuation.delimiter

[(directive_name) (wgsl_marker) (glsl_marker)] @keyword.directive
(family) @constant.builtin
(knob_name) @variable.member
(knob_type) @type.builtin
(knob_value) @number
