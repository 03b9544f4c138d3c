# The program knows the words; see app/completion.h.

function __rackwright_offers
    set -l typed (commandline -opc | string replace -r '^~/' $HOME/)
    set -l current (commandline -ct | string unescape)
    set -l program $typed[1]
    set -e typed[1]
    set -l lines ($program --complete $typed "$current" 2>/dev/null)
    string join \n -- $lines[2..]
    set -l asForAnyCommand "__rackwright_none "(commandline -ct)
    switch "$lines[1]"
        case plans
            complete -C $asForAnyCommand | string match -re '(/|\.rwplan|\.json)(\t|$)'
        case files
            complete -C $asForAnyCommand
    end
end

complete -c rackwright -f -a '(__rackwright_offers)'
