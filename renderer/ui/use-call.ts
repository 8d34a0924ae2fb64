import { useMutation, useQuery, useQueryClient, type UseQueryOptions } from '@tanstack/react-query'
import { useEffect, useEffectEvent, useRef } from 'react'
import type { AppError } from '../../electron/domain/app-error.ts'
import type { ArgsOf, ChannelName, ProgressOf, ValueOf } from '../../preload/contract.ts'
import type { Events } from '../../preload/events.ts'
import { call, type CallOptions } from './call.ts'

declare module '@tanstack/react-query' {
  interface Register {
    defaultError: AppError
  }
}

/** `call`, for code that is itself generic over the channel. */
const callChannel = call as <N extends ChannelName>(
  name: N,
  args: ArgsOf<N>,
  options: CallOptions<ProgressOf<N>>,
) => Promise<ValueOf<N>>

/** Reads a channel, cached under `[name, args]`. */
export function useCall<N extends ChannelName>(
  name: N,
  args: ArgsOf<N>,
  options?: Omit<UseQueryOptions<ValueOf<N>>, 'queryKey' | 'queryFn'>,
) {
  return useQuery({
    queryKey: [name, args],
    queryFn: ({ signal }) => callChannel(name, args, { signal }),
    ...options,
  })
}

export interface ActionOptions<N extends ChannelName> {
  /** Prefixes of the channels whose cached reads this action outdates, such as 'records.'. */
  invalidates?: string[]
  onSuccess?: (value: ValueOf<N>, args: ArgsOf<N>) => unknown
  onError?: (error: AppError, args: ArgsOf<N>) => unknown
  onProgress?: (progress: ProgressOf<N>) => void
}

/** Any change to records may raise or withdraw a notifiable finding, which the header shows. */
const FOLLOW_RECORDS = ['inbox.unread', 'findings.pending']

/** Marks as stale the cached reads of every channel whose name starts with one of the prefixes. */
export function useInvalidate(): (...prefixes: string[]) => Promise<void> {
  const client = useQueryClient()
  return (...given) => {
    const prefixes = given.includes('records.') ? [...given, ...FOLLOW_RECORDS] : given
    return client.invalidateQueries({
      predicate: ({ queryKey }) => prefixes.some((prefix) => String(queryKey[0]).startsWith(prefix)),
    })
  }
}

/** A local save can finish between the two clicks of a double click. */
const DOUBLE_CLICK_MS = 500

/** A write. Its idempotency key lasts until the server answers, so a double click or a retry saves once. */
export function useAction<N extends ChannelName>(name: N, options: ActionOptions<N> = {}) {
  const invalidate = useInvalidate()
  const key = useRef<string | null>(null)
  const last = useRef({ key: '', args: '', at: 0 })
  const running = useRef<AbortController | null>(null)
  const mutation = useMutation({
    mutationFn(args: ArgsOf<N>) {
      const attempt = { args: JSON.stringify(args), at: Date.now() }
      const repeated = attempt.args === last.current.args && attempt.at - last.current.at < DOUBLE_CLICK_MS
      key.current ??= repeated ? last.current.key : crypto.randomUUID()
      last.current = { ...attempt, key: key.current }
      running.current = new AbortController()
      return callChannel(name, args, {
        idempotencyKey: key.current,
        onProgress: options.onProgress,
        signal: running.current.signal,
      })
    },
    onSuccess(value, args) {
      key.current = null
      void invalidate(...(options.invalidates ?? []))
      return options.onSuccess?.(value, args)
    },
    onError(error, args) {
      if (error.status !== undefined && error.status < 500) key.current = null
      return options.onError?.(error, args)
    },
  })
  return { ...mutation, cancel: () => running.current?.abort() }
}

export function useAppEvent<N extends keyof Events>(name: N, listener: (payload: Events[N]) => void): void {
  const onEvent = useEffectEvent(listener)
  useEffect(() => window.bionabio.on(name, (payload) => onEvent(payload)), [name])
}
