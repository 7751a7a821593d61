[(string) (unclosed_string) (misquoted_string)] @string
(pair key: (_) @property)
(number) @number
[(true) (false)] @boolean
(null) @constant.builtin
(comment) @comment
["{" "}" "[" "]"] @punctuation.bracket
["," ":"] @punctuation.delimiter
