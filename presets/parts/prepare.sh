## Leaves the model's name in $model, and in ${flags[@]} all that goes last on the command line.
#include rdma.sh
## Percent-encoded, no name can end a string of the template's JSON or of the shell, or be expanded by the kubelet.
model={{ urlquery .Spec.Model.Name }}
model=${model//+/ }; printf -v model %b "${model//%/\\x}"
## Services often bring an image of their own. One that does not say its version is taken to be recent.
[[ $(vllm --version 2>/dev/null | tail -n 1) =~ ^0\.([0-9]+)\. ]] && minor=${BASH_REMATCH[1]} || minor=99
((minor < 16)) && flags=(--disable-uvicorn-access-log) || flags=(--disable-access-log-for-endpoints /health,/metrics,/ping)
((minor < 18)) || flags+=(--shutdown-timeout {{ shutdownTimeout (and @role@ @role@.@pod@) 15 }})
## kvTransferConfig gives a flag and its quoted JSON as one word, escaped for double quotes. The loop below opens it.
{{ with and @role@ @role@.KVCacheOffloading }}[[ "$VLLM_ADDITIONAL_ARGS $*" == *--kv[-_]transfer[-_]config* ]] || set -- "{{ kvTransferConfig . }}" "$@"
## Inside an array's brackets the shell splits and expands across lines, and `;` or `|` is a syntax error.
{{ end }}set -f +B
eval "flags+=($VLLM_ADDITIONAL_ARGS
)" || { echo "VLLM_ADDITIONAL_ARGS is not a list of shell words" >&2; exit 2; }
## Arguments pass untouched, but for single quotes around JSON, which KServe's own script needs and its controller adds.
quoted="^((--[^ =]+)(=| +))?'([[{].*[]}])'[[:space:]]*\$"
for arg; do
  if [[ ! $arg =~ $quoted ]]; then flags+=("$arg")
  elif [[ ${BASH_REMATCH[3]} == = ]]; then flags+=("${BASH_REMATCH[1]}${BASH_REMATCH[4]}")
  else flags+=(${BASH_REMATCH[2]} "${BASH_REMATCH[4]}"); fi
done
