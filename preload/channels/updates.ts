import { z } from 'zod'
import { FEED_RULE, isSafeFeed } from '../../electron/domain/updates/feed.ts'
import { noArgs, publicAction, userAction } from '../channel.ts'

export interface UpdateState {
  /** `unsupported` is an app run from source or from npm; `off` is one with no feed. */
  status: 'unsupported' | 'off' | 'checking' | 'current' | 'downloading' | 'ready' | 'failed'
  feedUrl: string | null
  /** The policy file has fixed the feed. */
  managed: boolean
  /** The version being downloaded, or ready. */
  version: string | null
  percent: number
  failure: string | null
  /** What a restart would interrupt. */
  busy: string[]
}

declare module '../events.ts' {
  interface Events {
    'updates.changed': UpdateState
  }
}

export const updatesChannels = {
  'updates.state': publicAction(noArgs).returns<UpdateState>(),
  'updates.check': publicAction(noArgs).returns<void>(),
  'updates.install': publicAction(noArgs).returns<void>(),
  'updates.setFeed': userAction(
    z
      .string()
      .trim()
      .max(2000)
      .refine((address) => address === '' || isSafeFeed(address), FEED_RULE),
  ).returns<void>(),
}
