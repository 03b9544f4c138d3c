# shellcheck shell=bash
# Completion of rackwright, for the bash-completion package. The program knows the words; see app/completion.h.

_rackwright() {
    # shellcheck disable=SC2034 # bash-completion sets and reads these
    local cur prev words cword
    _init_completion -n '=:@' || return
    local typed=("${words[@]:1:cword-1}" "$cur") lines offer
    typed=("${typed[@]//[\'\"\\]/}")
    typed=("${typed[@]/#\~\//$HOME/}")
    mapfile -t lines < <("${1/#\~\//$HOME/}" --complete "${typed[@]}" 2>/dev/null)

    # Bash replaces only $2: what follows the last equals sign or opening quote.
    local kept=${cur%"$2"} isQuoted=false
    [[ $kept == *[\'\"] ]] && isQuoted=true
    kept=${kept//[\'\"\\]/}
    for offer in "${lines[@]:1}"; do
        offer=${offer#"$kept"}
        if ! $isQuoted; then
            printf -v offer %q "$offer"
            COMPREPLY+=("${offer//\\,/,}")
        elif [[ $offer != *[\'\"\\\$\`\!]* ]]; then
            COMPREPLY+=("$offer")
        fi
    done
    [[ ${COMPREPLY[0]-} == *[.=] ]] && compopt -o nospace

    [[ $cur == --*=* ]] && cur=${cur#*=}
    case ${lines[0]-} in
    plans) _filedir '@(rwplan|json)' ;;
    files) _filedir ;;
    esac
}

complete -F _rackwright rackwright
