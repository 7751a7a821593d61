require('matls.indent').use_brackets(0)
