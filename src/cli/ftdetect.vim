autocmd BufRead,BufNewFile *.induct setlocal filetype=induct commentstring=//\ %s comments=://
