# Only a character that pdflatex has no glyph for is written by its number.
$ induct nimm.induct --format latex '"„“‚‘«»‹›§¶€£¥¢©®™¡¿‰½łőężșðþ語"' | grep -o 'symbol{123}[0-9A-F]*' | sort -u
symbol{123}8A9E
