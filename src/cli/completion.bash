# Bash completion for induct. Options and the library are read from the program itself.

_induct_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@")
}

_induct() {
    local program=$1 current=$2 previous=$3 word has_file='' checks='' marks=''
    COMPREPLY=()
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    case $previous in
    --format) _induct_offer -W 'text steps json latex typst dot' -- "$current"; return 0 ;;
    --let | --bound | --timeout | --memory | --seed) return 0 ;;
    esac
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == *.induct* ]] && has_file=1
        [[ $word == --check ]] && checks=1
        [[ $word == --mark ]] && marks=1
    done

    if [[ $current == -* ]]; then
        _induct_offer -W "$("$program" --help | grep -oE -- '--[a-z]+' | sort -u)" -- "$current"
    elif [[ $has_file && $marks ]]; then
        compopt -o filenames 2> /dev/null
        _induct_offer -f -- "$current"
    elif [[ $has_file && ! $checks ]]; then
        _induct_offer -W 'layers members candidates derive count trace why table run ambiguous rules induction
            prove verify build compare sheet mark quiz play help' -- "$current"
    else
        compopt -o filenames 2> /dev/null
        _induct_offer -f -X '!*.induct' -- "$current"
        _induct_offer -d -- "$current"
        _induct_offer -W "$("$program" | sed '1,/^The library/d')" -- "$current"
    fi
    return 0
}

complete -F _induct induct
