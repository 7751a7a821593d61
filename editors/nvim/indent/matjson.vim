runtime! indent/jsonc.vim
