#include prepare.sh
#include serve.sh
  {{ with and @role@ @role@.Parallelism @role@.Parallelism.Pipeline }}--pipeline-parallel-size {{ . }} {{ end }}"${flags[@]}"
