runtime! syntax/jsonc.vim
