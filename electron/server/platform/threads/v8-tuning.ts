/*
 * V8's defaults suit a page that runs for long, and an import is a burst in a fresh thread. Its flags hold for the whole
 * process, and with most of these it rejects every code cache. So each tuning lasts only as long as its work.
 * None changes what the code computes: a tuning that a race between threads cuts short costs only time.
 */

export type Tuning = <R>(work: () => Promise<R>) => Promise<R>

/** Each flag comes with the one that restores its default, as `--print-flag-values` gives it. */
function tuning(flags: Record<string, string>): Tuning {
  let holders = 0
  return async (work) => {
    // Not imported, since every launch would wait for it.
    const { setFlagsFromString } = process.getBuiltinModule('node:v8')
    if (holders++ === 0) for (const flag of Object.keys(flags)) setFlagsFromString(flag)
    try {
      return await work()
    } finally {
      if (--holders === 0) for (const flag of Object.values(flags)) setFlagsFromString(flag)
    }
  }
}

/** For loading code ahead of its use: every function is compiled now, rather than at its first call. */
export const compilingWhole = tuning({
  '--no-lazy': '--lazy',
  '--always-sparkplug': '--no-always-sparkplug',
})

/** V8's costliest optimisations pay only in a long run, and compete for a workstation's few cores. */
export const optimisingLess = tuning({
  '--invocation-count-for-turbofan=100000': '--invocation-count-for-turbofan=16000',
  '--invocation-count-for-osr=30000': '--invocation-count-for-osr=800',
})

/** For code that runs once a row, where even the first optimisation pays only after thousands. */
export const optimisingLater = tuning({
  '--invocation-count-for-maglev=5000': '--invocation-count-for-maglev=400',
})

/** For starting a thread: in a young generation that has to grow first, each row would be copied several times. */
export const withRoomyHeap = tuning({
  '--max-semi-space-size=48': '--max-semi-space-size=0',
  '--min-semi-space-size=48': '--min-semi-space-size=0',
})
