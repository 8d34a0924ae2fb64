import { useQueryClient } from '@tanstack/react-query'
import { useEffect } from 'react'
import type { ChannelName } from '../../../preload/contract.ts'
import { appState } from '../../ui/app-state.ts'
import { call, type CallOptions } from '../../ui/call.ts'
import { LiveReads, STEP_MS } from './live-reads.ts'

/** Rows that moved under a pointer on its way to one would have the wrong record ticked. */
const PAUSE_MS = 1000
const INPUT_EVENTS = ['pointermove', 'pointerdown', 'wheel', 'keydown']

/** Each was opened on a row as it then was, and would close or change its subject with that row. */
const AT_WORK = '[role="dialog"]:not([data-read-only] *), [role="menu"], [data-editor]'

const callByName = call as (name: ChannelName, args: unknown, options: CallOptions) => Promise<unknown>

export function LiveRefresh() {
  const client = useQueryClient()
  useEffect(() => {
    let inputAt = -Infinity
    const listening = new AbortController()
    for (const name of INPUT_EVENTS)
      window.addEventListener(name, () => (inputAt = performance.now()), {
        capture: true,
        passive: true,
        signal: listening.signal,
      })
    const live = new LiveReads({
      client,
      readCursor: async () => (await call('changes.latest')).cursor,
      read: (name, args, signal) => callByName(name, args, { signal }),
      isOccupied: () =>
        performance.now() - inputAt < PAUSE_MS ||
        [...document.querySelectorAll(AT_WORK)].some((element) => element.checkVisibility()),
    })
    const stopWatching = live.watch()
    const timer = setInterval(() => {
      const { session, connection } = appState()
      if (!session.locked && connection.status === 'ready' && !document.hidden) live.step()
    }, STEP_MS)
    return () => {
      clearInterval(timer)
      stopWatching()
      listening.abort()
    }
  }, [client])
  return null
}
