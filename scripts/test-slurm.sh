#!/usr/bin/env bash
# Runs the Slurm scripts of docs/many-machines.md on a one-node Slurm of its own, and pre-empts each of them.
# It needs root and takes some minutes, so it is no part of CI. The daemons live in namespaces whose only network
# is loopback, and end with the script; no other Slurm or munge is touched.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)

if [[ ${1:-} != --inside ]]; then
  source "$project/scripts/packages.sh"
  need_packages bc iproute2 munge procps slurm-client slurmctld slurmd
  [[ -x $project/build/bin/dlx ]] || "$project/scripts/build.sh"
  exec unshare --net --uts --pid --mount-proc --kill-child "$project/scripts/test-slurm.sh" --inside
fi

unset "${!SLURM@}" "${!SBATCH@}" "${!SQUEUE@}"
work=$(mktemp -d)
chmod 755 "$work"
trap 'rm -rf "$work"' EXIT
cd "$work"
export PATH=$project/build/bin:$PATH SLURM_CONF=$work/slurm.conf

fail() {
  tail -n 20 ./*.log >&2
  echo "test-slurm: $*" >&2
  exit 1
}

# await WHAT COMMAND...
await() {
  local deadline=$((SECONDS + 600))
  until "${@:2}" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "gave up waiting for $1"
    sleep 0.1
  done
}

start_slurm() {
  hostname localhost
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo # With only 127.0.0.1, the resolver takes IPv4 to be absent.
  mungekey --create --keyfile=munge.key
  munged --key-file="$work/munge.key" --socket="$work/munge.socket" --log-file="$work/munge.log" \
    --pid-file="$work/munge.pid" --seed-file="$work/munge.seed"
  mkdir state spool
  # The node claims the CPUs of four tasks, whatever the machine has.
  cat >slurm.conf <<TEXT
ClusterName=dlx
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
NodeName=localhost NodeAddr=127.0.0.1 CPUs=64
PartitionName=usual Nodes=localhost Default=YES PriorityTier=1
PartitionName=urgent Nodes=localhost PriorityTier=2
TEXT
  slurmctld
  taskset --cpu-list "$(grep -oP 'Cpus_allowed_list:\s*\K\d+' /proc/self/status)" slurmd # Tasks then last long enough.
  await "the node" node_is_idle
}

node_is_idle() { [[ $(sinfo --noheader --partition=usual --format=%T) == idle ]]; }
queue_is_empty() { squeue --noheader >queue && [[ ! -s queue ]]; }

# recipe MARK: the page's code block that holds MARK.
recipe() {
  awk -v mark="$1" '/^```/ { if (inside && index(block, mark)) printf "%s", block; inside = !inside; block = ""; next }
    { block = block $0 "\n" }' "$project/docs/many-machines.md"
}

# pre_empt TASK: an urgent job takes the whole node, once the task has done a second's work on its 16 threads.
pre_empt() {
  await "task $1 to start" is_at_work
  kill -STOP "$task" # So it cannot end first. Slurm sends SIGCONT before SIGTERM.
  sbatch --quiet --wait --partition=urgent --exclusive --wrap=true
  [[ $(scontrol show job "$1") == *Restarts=1* ]] || fail "task $1 was not pre-empted"
  ! compgen -G '.dlx-*.part' || fail "task $1 left its draft"
}

is_at_work() {
  local threads seconds
  read -r task threads seconds < <(ps --no-headers -C dlx -o pid,nlwp,times) && ((threads >= 16 && seconds >= 1))
}

queens() {
  awk -v n="$1" 'BEGIN {
    for (i = 0; i < n; ++i) printf "r%d c%d ", i, i
    printf "|"
    for (i = 0; i < 2 * n - 1; ++i) printf " a%d b%d", i, i
    for (r = 0; r < n; ++r) for (c = 0; c < n; ++c) printf "\nr%d c%d a%d b%d", r, c, r + c, n - 1 + r - c
  }'
}

# resume TASK: Slurm would hold it back for two minutes.
resume() {
  scontrol update JobId="$1" StartTime=now
  await "the tasks to end" queue_is_empty
}

test_count() {
  local job total
  queens 10 >problem.dlx
  recipe '--output "shard-' >count.sh
  sbatch --quiet count.sh
  await "the counts" queue_is_empty
  total=$(cat shard-{1..100}.count | paste -sd+ | bc)
  [[ $total == 724 ]] || fail "the shards of 10 queens add up to $total"
  echo "100 shards count the 724 solutions of 10 queens"

  # One shard of this takes some seconds: far less than the time between two regular saves.
  rm shard-*
  queens 18 >problem.dlx
  job=$(sbatch --parsable --array=1 count.sh)
  pre_empt "${job}_1"
  [[ ! -e shard-1.count ]] || fail "a count appeared before its shard was done"
  grep -q '^counted [1-9]' shard-1.ckpt || fail "the pre-empted task saved no progress"
  echo "A pre-empted count has saved: $(grep ^counted shard-1.ckpt)"
  resume "${job}_1"
  dlx cover --quiet --count --shard 1/100 problem.dlx | cmp - shard-1.count || fail "the resumed count is wrong"
  echo "It resumes to the count of an undisturbed run: $(cat shard-1.count)"
}

test_solve() {
  local job
  { cat "$project/datasets/kaggle.csv" && echo junk; } >puzzles.csv
  recipe '--output "part-' >solve.sh
  sbatch --quiet solve.sh
  await "the parts" queue_is_empty
  bash <(recipe 'part-{1..100}')
  cmp <(dlx solve --quiet puzzles.csv 2>/dev/null) solved.csv || fail "the parts differ from the whole"
  [[ $(squeue --noheader --array --states=failed --format=%K) == 100 ]] || fail "the junk line's task, alone, should fail"
  echo "100 parts join to the whole run's bytes, and the part with a junk line says so"

  rm part-*
  awk '{ rows = rows $0 "\n" } END { print "puzzle"; for (i = 0; i < 10000; ++i) printf "%s", rows }' \
    "$project/datasets/16x16.txt" >puzzles.csv
  job=$(sbatch --parsable --array=1 solve.sh)
  pre_empt "${job}_1"
  [[ ! -e part-1.csv ]] || fail "a part appeared before it was done"
  resume "${job}_1"
  dlx solve --quiet --shard 1/100 puzzles.csv | cmp - part-1.csv || fail "the repeated part is wrong"
  echo "A pre-empted part leaves no file, and is whole when it has run again"
}

start_slurm
test_count
test_solve
