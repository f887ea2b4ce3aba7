## One stage for each pod. Templates cannot see a size that a baseRef sets, but the group's own size is the same.
{{ $stages := or (and @role@ @role@.Parallelism @role@.Parallelism.Pipeline) `$LWS_GROUP_SIZE` }}--pipeline-parallel-size {{ $stages }} --nnodes {{ $stages }} \
--distributed-executor-backend mp --master-addr "$DP_ADDRESS"{{ if and @role@ @role@.Parallelism @role@.Parallelism.Expert }} --enable-expert-parallel{{ end }} \
